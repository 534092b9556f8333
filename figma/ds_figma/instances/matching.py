"""The three ways from an instance to a component, each of which gives only what is in the index."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ds_catalog.lookup import Found
from ds_catalog.project import Project
from ds_catalog.search.results import search
from ds_catalog.snapshot import Snapshot
from ds_figma.code_connect import Link
from ds_figma.design import Node
from ds_figma.icons.icon_set import icon_set
from ds_figma.instances.connections import connections_of, for_variant
from ds_figma.instances.names import Named, component_names, is_scoped, takes_value
from ds_figma.instances.props import Pairs, has_flag, kinds_in, map_props
from ds_figma.layer_names import Words, own_name, properties_of, segments
from ds_indexer.entry import Entry
from ds_parsers.code_connect.snippets import snippet_component
from ds_parsers.model import Connection, Icon
from ds_parsers.names import words

MAX_SEARCHES = 8
"""For one design. Each takes a few milliseconds, and an agent can search for the rest."""
_QUOTED_NAME = 80
_LISTED = 12


@dataclass(frozen=True, slots=True)
class Instance:
    layer: str
    via: Literal["code-connect", "name", "suggestion", "none"]
    found: Found | None = None
    icon: Icon | None = None
    """Where Code Connect leads to an icon."""
    props: Pairs = ()
    """Each real prop with its value as a caller types it."""
    unmapped: Pairs = ()
    """The Figma properties, with their values, that became no prop."""
    note: str = ""


class Instances:
    def __init__(self, snapshot: Snapshot, project: Project, file_key: str | None) -> None:
        self._snapshot = snapshot
        self._project = project
        self._file_key = file_key
        self._names = component_names(project)
        self._connections = connections_of(project)
        self._suggestions: dict[str, Found | None] = {}

    def linked(self, node: Node, link: Link) -> Instance | None:
        """By Figma's reply. A snippet is the code for this very variant, so its component comes before the link's."""
        names = [name for name in dict.fromkeys((snippet_component(link.snippet), link.name)) if name]
        if instance := self._called(node, names, link.source):
            return instance
        if not link.name and len(entries := self._declared_in(link.source)) == 1:
            return self._connected(node, entries[0])
        return self._not_indexed(node, names[::-1]) if names else None

    def in_repository(self, node: Node) -> Instance | None:
        """By a Code Connect file that has the id of its main component, or that is about this very node."""
        connections = self._connections.at(node.component_id)
        if not connections and self._file_key:
            connections = self._connections.at(node.id, self._file_key)
        return self._through(node, connections)

    def named(self, node: Node) -> Instance | None:
        name, is_instance = own_name(node), node.kind == "instance"
        match, title = self._names.match(name, is_instance), sum(segments(name), ())
        may_be_titled = (match is None or match.rest) and (is_instance or len(title) > 1)
        return (
            self._through(node, self._connections.titled(title) if may_be_titled else [])
            or self._of_variant(node, match)
            or (self._matched(node, match) if match else None)
        )

    def suggested(self, node: Node) -> Instance:
        need = " ".join(name := sum(segments(own_name(node)), ()))
        if undecided := self._of_family(node, name):
            return undecided
        if need and need not in self._suggestions and len(self._suggestions) < MAX_SEARCHES:
            answer = search(self._snapshot, [self._project], need, None, 1)[0]
            self._suggestions[need] = answer.hits[0].found if answer.confident and answer.hits else None
        unmapped = tuple(properties_of(node).items())
        if found := self._suggestions.get(need):
            return Instance(node.name, "suggestion", found, unmapped=unmapped, note="a search result, not a match")
        return Instance(node.name, "none", unmapped=unmapped, note="no component has this name")

    def _of_variant(self, node: Node, match: Named | None) -> Instance | None:
        """Where Figma has one component with variants, code may have a component for each: `ButtonFilled`."""
        base = match.entries[0] if match else None
        if base and self._connections.of(base.component.name):
            return None
        stem = words(base.plain_name) if base else sum(segments(own_name(node))[-1:], ())
        values = {
            name: value
            for name, value in kinds_in(properties_of(node)).items()
            if not (base and (takes_value(base, value) or has_flag(base.component, value)))
        }
        if not (found := stem and self._names.of_variant(stem, values)):
            return None
        entry, used = found
        instance = self._connected(node, entry, loose=match.rest if match else ())
        return replace(instance, via="name", unmapped=tuple(pair for pair in instance.unmapped if pair[0] not in used))

    def _of_family(self, node: Node, stem: Words) -> Instance | None:
        if not (members := self._names.family(stem)):
            return None
        names = ", ".join(entry.component.name for entry in members[:_LISTED]) + ", …" * (len(members) > _LISTED)
        note = f"no component has just this name; by its look, it may be one of {names}"
        return Instance(node.name, "none", unmapped=tuple(properties_of(node).items()), note=note)

    def _matched(self, node: Node, match: Named) -> Instance:
        if len(match.entries) > 1:
            names = " or ".join(entry.component.name for entry in match.entries)
            return Instance(node.name, "none", note=f"its name could mean {names}")
        name = match.entries[0].component.name
        if is_scoped(match.entries[0]) and (undecided := self._of_family(node, words(match.entries[0].plain_name))):
            return undecided
        applying = for_variant(self._connections.around(name), properties_of(node))
        is_redirected = len(applying) == 1 and applying[0].variant and applying[0].component != name
        if is_redirected and (instance := self._through(node, applying)):
            return instance
        return replace(self._connected(node, match.entries[0], loose=match.rest), via="name")

    def _through(self, node: Node, connections: Sequence[Connection]) -> Instance | None:
        applying = for_variant(connections, properties_of(node)) if connections else []
        names = list(dict.fromkeys(each.component for each in applying))
        if len(names) > 1:
            return Instance(node.name, "none", note=f"by its variant, Code Connect gives {' or '.join(names)}")
        if not names:
            return None
        names += filter(None, [applying[0].declared])
        return self._called(node, names, applying[0].source, applying) or self._not_indexed(node, names[::-1])

    def _called(
        self, node: Node, names: Sequence[str], source: str, connections: Sequence[Connection] = ()
    ) -> Instance | None:
        """The first of these names that is exactly a component's or an icon's."""
        for name in names:
            if entries := self._project.by_name.get(name):
                declared = [entry for entry in self._names.in_file(source) if entry.component.name == name]
                return self._connected(node, (declared or entries)[0], connections)
            if len(icons := icon_set(self._project).called(name)) == 1:
                return Instance(node.name, "code-connect", icon=icons[0])
        return None

    def _not_indexed(self, node: Node, names: Sequence[str]) -> Instance:
        """The names may be another platform's for a component of this one, as `acme-button` is for `AcmeButton`."""
        note = f"Code Connect names {names[0][:_QUOTED_NAME]}, which is not in the index of {self._project.key}"
        for name in names:
            if len(spelt := self._names.spelt(words(name))) == 1:
                return replace(self._connected(node, spelt[0]), via="name", note=note)
        return Instance(node.name, "none", note=note)

    def _connected(
        self, node: Node, entry: Entry, connections: Sequence[Connection] = (), loose: Sequence[Words] = ()
    ) -> Instance:
        found, properties = Found(self._project, entry), properties_of(node)
        applying = connections or for_variant(self._connections.of(entry.component.name), properties)
        restricting = {name for connection in applying for name in connection.variant}
        props = map_props(found.component, properties, [p for each in applying for p in each.props], loose)
        unmapped = tuple(pair for pair in props.unmapped if pair[0] not in restricting)
        return Instance(node.name, "code-connect", found, props=props.given, unmapped=unmapped)

    def _declared_in(self, source: str) -> list[Entry]:
        """The components of this file, or the one that it is named after."""
        entries = self._names.in_file(source)
        stem = words(posixpath.basename(source).partition(".")[0])
        return [entry for entry in entries if words(entry.component.name) == stem] or entries
