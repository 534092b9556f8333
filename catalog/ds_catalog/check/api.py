"""A project's facts, arranged for looking up what code names."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TYPE_CHECKING

from ds_parsers.model import Component, Icon, Namespace, Token, key_of
from ds_parsers.names import words

if TYPE_CHECKING:
    from ds_catalog.project import Project

_HOUSE_SHARE = 0.5
"""A first word that this share of the components has is the library's own prefix."""
_MIN_HOUSE_NAMES = 2
_QUALIFIED_IMPORT = re.compile(r"import ([a-z_0-9.]+)\.(\w+)(?![\w.])")
_LOCAL_MODULE = re.compile(r"(?:\.|[@~#])/(.+)")


def has(namespace: Namespace, name: str) -> bool:
    return name in namespace.members or any(fnmatchcase(name, each) for each in namespace.implicit)


def listed(namespace: Namespace) -> list[str]:
    """The members worth suggesting."""
    return [name for name in namespace.members if name not in namespace.deprecated]


class Api:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.title = project.key
        everything = project.namespaces
        self.namespaces = {each.key: each for each in everything if each.kind in ("module", "type")}
        self.paths = [each for each in everything if each.kind == "paths"]
        self.variables = [each for each in everything if each.kind == "variables"]
        self.components = {key_of(e.component.module, e.component.name): e.component for e in project.components.rows}
        self.ambient = [*{c.module: None for c in self.components.values() if not c.import_line}]
        """The modules that need no import, being the app's own."""
        self.modules = {each.key: each for each in everything if each.kind == "module"}
        for component in self.components.values():
            module = self.modules.setdefault(component.module, Namespace(component.module, "module", {}, "open"))
            module.members.setdefault(component.name.partition(".")[0], "")
        self.namespaces |= self.modules
        self._complete: dict[str, Component] = {}

    def complete(self, component: Component) -> Component:
        key = key_of(component.module, component.name)
        if key not in self._complete:
            self._complete[key] = self.project.complete(component)
        return self._complete[key]

    @cached_property
    def homes(self) -> dict[str, list[str]]:
        """The modules that have each name, the one to prefer first."""
        found: dict[str, list[str]] = defaultdict(list)
        for name, entries in self.project.by_name.items():
            found[name] += [entry.component.module for entry in entries]
        for module in self.modules.values():
            for name in module.members:
                found[name].append(module.key)
        return {name: list(dict.fromkeys(modules)) for name, modules in found.items()}

    def module_meant(self, specifier: str, filename: str) -> str:
        """An app reaches its own folder of components by relative paths too."""
        if not specifier.startswith("."):
            return specifier
        target = "/" + posixpath.normpath(posixpath.join(posixpath.dirname(filename), specifier))
        local = (found for found in map(_LOCAL_MODULE.fullmatch, self.modules) if found)
        return next((found[0] for found in local if target.endswith(f"/{found[1]}")), specifier)

    @cached_property
    def house(self) -> str | None:
        """The prefix of the library's names, in lower case: `su` of `SUButton`."""
        entries = [entry for entry in self.project.components.rows if entry.component.kind == "component"]
        firsts = ((words(entry.component.name)[:1], words(entry.plain_name)[:1]) for entry in entries)
        counts = Counter(first[0] for first, plain in firsts if first != plain)
        least = max(_HOUSE_SHARE * len(entries), _MIN_HOUSE_NAMES)
        return next((word for word, count in counts.most_common(1) if count >= least), None)

    def has_house_prefix(self, name: str) -> bool:
        return len(words(name)) > 1 and words(name)[0] == self.house

    @cached_property
    def tokens(self) -> dict[str, Token]:
        """By the last name in their expressions."""
        return {_last_name(token.expression): token for token in self.project.tokens.rows}

    @cached_property
    def icons(self) -> dict[str, Icon]:
        return {_last_name(icon.expression): icon for icon in self.project.icons.rows}

    @cached_property
    def deprecations(self) -> dict[str, str]:
        """Of tokens and icons, by what is typed for them."""
        facts: list[Token | Icon] = [*self.project.tokens.rows, *self.project.icons.rows]
        return {each.expression.strip("</> "): each.deprecated for each in facts if each.deprecated is not None}

    @cached_property
    def extensions(self) -> dict[str, list[tuple[str, str]]]:
        """By what is typed for a token or an icon, the package and name of each later part that has its own import."""
        facts: list[Token | Icon] = [*self.project.tokens.rows, *self.project.icons.rows]
        imports = ((each.expression, _QUALIFIED_IMPORT.findall(each.import_line)) for each in facts)
        return {typed: [each for each in found if each[1] in typed.split(".")[1:]] for typed, found in imports if found}

    @cached_property
    def icon_files(self) -> frozenset[str]:
        """The names of the files that hold icons, without their endings."""
        return frozenset(posixpath.basename(icon.file).partition(".")[0] for icon in self.project.icons.rows)

    def holds_components(self, namespace: Namespace) -> bool:
        keys = (namespace.key, *(f"{namespace.key}.{name}" for name in namespace.members if name[:1].isupper()))
        return any(key in self.components for key in keys)

    def is_sibling(self, specifier: str) -> bool:
        """Whether it is another package of the library's npm scope."""
        scope = specifier.partition("/")[0]
        return len(scope) > 1 and scope[0] == "@" and any(each.key.startswith(f"{scope}/") for each in self.paths)

    def import_line(self, module: str, name: str) -> str | None:
        offered: Iterable[Component | Icon | Token | None] = (
            self.components.get(key_of(module, name)),
            self.icons.get(name),
            self.tokens.get(name),
        )
        return next((each.import_line for each in offered if each and module in each.import_line), None)


def _last_name(expression: str) -> str:
    return str((re.findall(r"[\w-]+", expression) or [""])[-1])
