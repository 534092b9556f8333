"""Finds the pages that document a library."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ds_parsers.docs.markdown import Page, parse_page, subject_of
from ds_parsers.docs.neighbours import entries_of, without_neighbours
from ds_parsers.docs.usage import imported_names, used_names
from ds_parsers.model import Component
from ds_parsers.names import folded, words
from ds_parsers.platforms import Platform
from ds_parsers.tree import SourceTree

_SUFFIXES = (".md", ".mdx", ".markdown")
_HOUSEKEEPING = re.compile(
    r"changelog.*|changes|releases?|releasing|releasenotes.*|licen[sc]es?.*|copying|thirdparty.*|contribut.*|"
    r"codeofconduct|security|maintainers|authors|codeowners|governance|privacy(policy)?|roadmap|todo|"
    r"agents?|claude|gemini|copilotinstructions|skill|(pullrequest|issue)?template"
)
# In capitals these are about the repository; `Notice.md` or `history.md` may be a component's page.
_HOUSEKEEPING_IN_CAPITALS = frozenset({"NOTICE", "HISTORY", "NEWS", "SUPPORT", "DEVELOPMENT", "DEVELOPING", "TESTING"})
_UNPUBLISHED_FOLDERS = frozenset(
    "test tests fixtures testdata mocks snapshots vendor thirdparty changelog changelogs contributing contributordocs "
    "adr adrs rfc rfcs decisions runbooks postmortems blog versioneddocs".split()
)
_DOCS_FOLDERS = frozenset({"docs", "doc", "documentation", "guidelines"})
_SITE_FOLDERS = frozenset({"apps", "packages", "website", "site"})
_SOURCE_FOLDERS = frozenset({"src", "lib", "dist", "sources", "source"})
_DESIGN_TOPICS = frozenset(
    "accessibility color colors colour colours elevation foundation foundations icons iconography motion "
    "spacing theme themes theming typography".split()
)


def find_pages(tree: SourceTree, components: Sequence[Component], platform: Platform) -> list[Page]:
    names = {component.name for component in components}
    own = [path for path in tree.files if _is_page(path, tree.root, names)]
    # A file that the config names is read whatever it is called, but a folder that it names may hold anything.
    configured = [path for path in tree.guideline_files if path.name.lower().endswith((*_SUFFIXES, ".txt"))]
    pages = list(_parse(tree, dict.fromkeys([*own, *configured])))
    if tree.guideline_files:
        return pages
    for folder in tree.ancestors()[1:]:
        if folder.name == "node_modules" or (folder.parent.name == "node_modules" and folder.name.startswith("@")):
            break
        pages += without_neighbours(tree, folder, _pages_beside(tree, folder, components, platform), components)
    # A docs site may be found from several folders, of which the highest knows of the most packages.
    return list({page.file: page for page in pages}.values())


def uses_elements(platform: Platform) -> bool:
    return "jsx" in platform.languages


def _pages_beside(tree: SourceTree, folder: Path, components: Sequence[Component], platform: Platform) -> list[Page]:
    """The README and docs of a folder above the root, as far as they are about this library."""
    modules: dict[str, set[str]] = {}
    for component in components:
        modules.setdefault(component.name, set()).add(component.module)
    entries = entries_of(folder)
    readmes = [path for path in entries if path.stem.lower() == "readme" and path.suffix.lower() in _SUFFIXES]
    is_package = folder == tree.root.parent and tree.root.name.lower() in _SOURCE_FOLDERS
    pages = [page for page in _parse(tree, readmes) if is_package or _is_about(page, modules, platform)]

    entries += [entry for site in entries if site.name in _SITE_FOLDERS for entry in entries_of(site)]
    for docs in entries:
        if (docs.name.lower() in _DOCS_FOLDERS or docs.suffix == ".docc") and docs.is_dir() and tree.locate(docs):
            paths = [
                path
                for path in tree.files_under([docs])
                if _is_page(path, docs.resolve(), modules, also_unpublished={"internal", "private"})
                and not path.is_relative_to(tree.root)
            ]
            found = [(page, _is_about(page, modules, platform)) for page in _parse(tree, paths)]
            if any(about for _, about in found):
                pages += [page for page, about in found if about or _DESIGN_TOPICS.intersection(words(page.file))]
    return pages


def _is_page(path: Path, top: Path, components: Iterable[str], also_unpublished: Iterable[str] = ()) -> bool:
    if not path.name.lower().endswith(_SUFFIXES):
        return False
    stem = path.name.partition(".")[0]
    if stem not in components and (_HOUSEKEEPING.fullmatch(folded(stem)) or stem in _HOUSEKEEPING_IN_CAPITALS):
        return False
    return _UNPUBLISHED_FOLDERS.union(also_unpublished).isdisjoint(map(folded, path.relative_to(top).parts[:-1]))


def _parse(tree: SourceTree, paths: Iterable[Path]) -> Iterator[Page]:
    for path in paths:
        if (text := tree.read(path)) is not None:
            yield parse_page(text, tree.relative(path))


def _is_about(page: Page, modules: dict[str, set[str]], platform: Platform) -> bool:
    """Whether it names the library's module, shows two of its components, or is the page of one."""
    text = "\n".join(section.text for section in page.sections)
    # The first three parts of a Kotlin package are, as a rule, the group that an app depends on.
    ours = {".".join(module.split(".")[:3]) for each in modules.values() for module in each}
    # A module that is a plain word, such as `ui`, counts only where it is imported.
    spelled = (
        rf"(?:import |from ['\"]){name}" if name.isalpha() and name.islower() else re.escape(name) for name in ours
    )
    if any(name and re.search(rf"{name}(?![\w-])", text) for name in spelled):
        return True
    codes = [block.code for block in page.blocks if block.language in platform.languages]
    imports = imported_names("\n".join(codes))
    foreign = {name for name, module in imports.items() if not module.startswith((".", "@/", "~"))}
    used = {name for code in codes for name in used_names(code, elements=uses_elements(platform))}
    shown = (used & modules.keys()) - foreign
    quoted = (set(re.findall(r"`<?([\w.]+)", text)) & modules.keys()) - foreign
    subjects = tuple(filter(None, (folded(page.title), folded(subject_of(page.file)))))
    return len(shown) > 1 or any(folded(name).startswith(subjects) for name in shown | quoted)
