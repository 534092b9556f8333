"""How a library's components relate, worked out the same way on every platform."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from ds_parsers.model import Component
from ds_parsers.names import folded, words

# The last word of a name that marks a piece of something, where `ButtonLink` or `CardGrid` is a thing of its own.
_PART_WORDS = frozenset(
    "action actions anchor arrow backdrop body caption cell close content control description divider footer handle "
    "head header heading icon indicator item label main option overlay pane panel portal positioner root row "
    "section separator step subtitle target thumb title toggle track trigger viewport".split()
)
_PLAIN_FOLDERS = frozenset({"..", "src", "lib", "dist", "esm", "cjs", "es", "types", "main", "sources", "swiftui"})


def relate(components: Sequence[Component]) -> tuple[Component, ...]:
    """Fill in each `parent` and `category` that the platform left open, and keep only real components in `uses`."""
    by_name = {(component.module, component.name): component for component in components}
    known = {component.name for component in components}
    by_words = {(component.module, words(component.name)): component for component in components}
    categories = _categories(components)
    related = []
    for component in components:
        preferred = by_name.get((component.module, component.alias_of or ""), component)
        related.append(
            replace(
                component,
                parent=component.parent or _parent(preferred, by_words),
                category=component.category or categories[_folder(component)],
                uses=tuple(dict.fromkeys(name for name in component.uses if name in known and name != component.name)),
            )
        )
    return tuple(related)


def _parent(component: Component, by_words: dict[tuple[str, tuple[str, ...]], Component]) -> str | None:
    """The longest name that this one extends: as a member, or by a part word and from the same folder."""
    if "." in component.name:
        owner = by_words.get((component.module, words(component.name.rpartition(".")[0])))
        return owner.name if owner else None
    parts = words(component.name)
    if component.kind != "component" or not parts or parts[-1] not in _PART_WORDS:
        return None
    for length in range(len(parts) - 1, 0, -1):
        owner = by_words.get((component.module, parts[:length]))
        if owner and _folder(component).is_relative_to(_folder(owner)):
            return owner.name
    return None


def _folder(component: Component) -> PurePosixPath:
    return PurePosixPath(component.file).parent


def _categories(components: Sequence[Component]) -> dict[PurePosixPath, str]:
    """Each folder's category: the innermost folder on its path that groups components rather than holding one."""
    names = {folded(component.name) for component in components}
    families: dict[PurePosixPath, set[str]] = {}
    for component in components:
        for folder in PurePosixPath(component.file).parents:
            families.setdefault(folder, set()).add(folded(component.name))

    def groups(folder: PurePosixPath) -> bool:
        name = folded(folder.name)
        if not name or name in names or folder.name.lower() in _PLAIN_FOLDERS:
            return False
        return sum(name in member for member in families[folder]) * 2 <= len(families[folder])

    return {
        folder: next((" ".join(words(up.name)) for up in (folder, *folder.parents) if groups(up)), "components")
        for folder in set(map(_folder, components))
    }
