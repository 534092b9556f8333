"""One project's part of a snapshot."""

from collections import Counter, defaultdict
from functools import cached_property

from ds_catalog.check.api import Api
from ds_catalog.table import Table
from ds_catalog.token_values import RawValues
from ds_indexer.config import ProjectConfig
from ds_indexer.entry import Entry
from ds_indexer.manifest import ProjectInfo
from ds_indexer.store import Store
from ds_indexer.terms import terms
from ds_parsers.bases import with_bases
from ds_parsers.model import Base, Component, Connection, Drawing, Icon, Namespace, Section, Token
from ds_parsers.platforms import PLATFORMS


def section_terms(section: Section) -> list[str]:
    return terms(" ".join(section.headings)) * 3 + terms(section.text)


def _named_terms(fact: Token | Icon) -> list[str]:
    return terms(fact.name) * 2 + terms(fact.doc)


class Project:
    def __init__(self, config: ProjectConfig, info: ProjectInfo, store: Store, failure: str) -> None:
        self.config = config
        self.info = info
        self.failure = failure
        """Why the last indexing run left this project as it was."""
        self.key = config.key
        self.version = config.version or info.package.version
        self.platform = PLATFORMS[info.platform]
        self.components = Table(store, info.shards.get("components"), Entry, lambda entry: entry.keywords.split())
        self.tokens = Table(store, info.shards.get("tokens"), Token, _named_terms)
        self.icons = Table(store, info.shards.get("icons"), Icon, _named_terms)
        self.sections = Table(store, info.shards.get("sections"), Section, section_terms)
        self._base_table = Table(store, info.shards.get("bases"), Base, lambda _: [])
        self._namespace_table = Table(store, info.shards.get("namespaces"), tuple[Namespace, ...], lambda _: [])
        self._connection_table = Table(store, info.shards.get("connections"), tuple[Connection, ...], lambda _: [])
        self._drawing_table = Table(store, info.shards.get("drawings"), tuple[Drawing, ...], lambda _: [])

    @cached_property
    def drawings(self) -> dict[str, Drawing]:
        """By the icon's expression."""
        return {drawing.expression: drawing for row in self._drawing_table.rows for drawing in row}

    @property
    def connections(self) -> list[Connection]:
        """What the repository's Code Connect files say."""
        return [connection for row in self._connection_table.rows for connection in row]

    @property
    def namespaces(self) -> list[Namespace]:
        return [namespace for row in self._namespace_table.rows for namespace in row]

    @cached_property
    def api(self) -> Api:
        return Api(self)

    @cached_property
    def raw_values(self) -> RawValues:
        return RawValues(self.tokens.rows)

    @cached_property
    def by_name(self) -> dict[str, list[Entry]]:
        """Namesakes from different modules, the one to prefer first."""
        found = defaultdict(list)
        for entry in sorted(self.components.rows, key=lambda entry: _preference(entry.component)):
            found[entry.component.name].append(entry)
        return dict(found)

    def complete(self, component: Component) -> Component:
        """With its shared props, which rows leave out."""
        return with_bases(component, self._bases) if any(s.bases for s in component.signatures) else component

    @cached_property
    def _bases(self) -> dict[str, Base]:
        return {base.key: base for base in self._base_table.rows}

    def id_of(self, component: Component) -> str:
        preferred = self.by_name[component.name][0].component.module == component.module
        return f"{self.key}:{component.name}" if preferred else f"{self.key}:{component.module}/{component.name}"

    def parts_of(self, component: Component) -> list[Component]:
        owner = component.alias_of or component.name
        others = (entry.component for entry in self.components.rows)
        return [
            c for c in others if c.parent and owner in _owners(c) and c.module == component.module and not c.alias_of
        ]

    def categories(self) -> dict[str, int]:
        return dict(Counter(entry.component.category for entry in self.components.rows).most_common())


def _owners(part: Component) -> set[str | None]:
    """Several views may each declare a modifier of one name, which has only the first as its parent."""
    return {part.parent, *(signature.receiver for signature in part.signatures)}


def _preference(component: Component) -> tuple[bool, int]:
    return component.deprecated is not None, len(component.module)
