"""Keeps what a shared page says of a workspace's other packages out of this one's guidelines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ds_parsers.docs.markdown import Page
from ds_parsers.docs.usage import imported_names
from ds_parsers.model import Component, Section
from ds_parsers.names import folded
from ds_parsers.tree import SourceTree

MAX_PACKAGE_DEPTH = 3
"""As in `packages/web/ui`."""

_NOT_PACKAGES = frozenset({"node_modules", "build", "dist", "Pods"})
_NPM_NAME = re.compile(r'"name"\s*:\s*"([^"]+)"')
_GRADLE_NAMESPACE = re.compile(r"""\bnamespace\s*=?\s*["']([\w.]+)""")
# A heading that is one of these words names a topic, even where a folder is called the same.
_TOPICS = frozenset(
    "android app catalog color colors components core demo docs documentation example examples icons illustrations "
    "ios lint react sample samples storybook test testing theme themes tokens typography ui web".split()
)


@dataclass(frozen=True, slots=True)
class _Package:
    folder: Path
    spellings: tuple[str, ...]
    """Patterns of the ways that a page names it."""


def without_neighbours(
    tree: SourceTree, folder: Path, pages: Sequence[Page], components: Sequence[Component]
) -> list[Page]:
    """The pages of a folder above the root, less the sections about the other packages in that folder."""
    packages = list(_packages(tree, folder, MAX_PACKAGE_DEPTH)) if pages else []
    others = [package for package in packages if not tree.root.is_relative_to(package.folder)]
    if not others:
        return list(pages)
    own = [spelling for package in packages if package not in others for spelling in package.spellings]
    own += [_spelled(module) for module in sorted({component.module for component in components}) if module]
    subjects = _Subjects(
        _any_of(own),
        frozenset(component.name for component in components),
        _any_of([spelling for package in others for spelling in package.spellings]),
        frozenset(folded(package.folder.name) for package in others) - _TOPICS,
    )
    return [page for page in map(subjects.own_part, pages) if page.sections]


@dataclass(frozen=True, slots=True)
class _Subjects:
    ours: re.Pattern[str]
    components: frozenset[str]
    theirs: re.Pattern[str]
    their_titles: frozenset[str]

    def own_part(self, page: Page) -> Page:
        """A section that names no package is about what the section above it is about."""
        foreign: set[tuple[str, ...]] = set()
        kept = []
        for section in page.sections:
            path = section.headings
            is_below = any(path[:length] in foreign for length in range(2, len(path)))
            if self._is_headed_theirs(path) or (
                (is_below or self.theirs.search(section.text)) and not self._is_ours(section)
            ):
                foreign.add(path)
            else:
                kept.append(section)
        blocks = (b for b in page.blocks if b.headings not in foreign and not self._is_headed_theirs(b.headings))
        return replace(page, sections=tuple(kept), blocks=tuple(blocks))

    def _is_headed_theirs(self, headings: tuple[str, ...]) -> bool:
        """The nearest heading that names a package decides. A page's title is often the repository's name."""
        for depth, heading in reversed(list(enumerate(headings))):
            if self.ours.search(heading) or heading in self.components:
                return False
            if self.theirs.search(heading) or (depth and folded(heading) in self.their_titles):
                return True
        return False

    def _is_ours(self, section: Section) -> bool:
        borrowed = {name for name, module in imported_names(section.text).items() if self.theirs.search(module)}
        shown = {quoted or called for quoted, called in re.findall(r"[`<]([\w.]+)|\b(\w++)\(", section.text)}
        return bool(self.ours.search(section.text) or (shown - borrowed) & self.components)


def _packages(tree: SourceTree, folder: Path, depth: int) -> Iterator[_Package]:
    for entry in entries_of(folder) if depth else ():
        if entry.name.startswith(".") or entry.name in _NOT_PACKAGES or entry.is_symlink() or not entry.is_dir():
            continue
        if spellings := tuple(_spellings(tree, entry)):
            yield _Package(entry, spellings)
        if entry != tree.root and (not spellings or tree.root.is_relative_to(entry)):
            yield from _packages(tree, entry, depth - 1)


def _spellings(tree: SourceTree, folder: Path) -> Iterator[str]:
    for file in entries_of(folder):
        if file.name == "package.json":
            yield from map(_spelled, _NPM_NAME.findall(tree.read(file) or "")[:1])
        elif file.name in ("build.gradle", "build.gradle.kts"):
            script = tree.read(file) or ""
            if "applicationId" not in script:  # an app here is, as a rule, the library's showcase
                yield rf""":{re.escape(folder.name)}(?=[:"'`])"""
                yield from map(_spelled, _GRADLE_NAMESPACE.findall(script)[:1])
        elif file.name == "Package.swift":
            yield _spelled(folder.name)
    if folder.parent.name == "Sources" and (folder.parent.parent / "Package.swift").is_file():
        yield _spelled(folder.name)


def _spelled(name: str) -> str:
    """A name that is a plain word counts only where it is imported, installed or set as code."""
    if name.isalpha():
        return rf"""(?:import |install |add |from ['"]|name: "){name}(?![\w-])|`{name}`"""
    return rf"(?<![\w@-]){re.escape(name)}(?![\w-])"


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or "(?!)")


def entries_of(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
