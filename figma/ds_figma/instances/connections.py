"""Finds what the repository's Code Connect files say of a layer."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ds_catalog.project import Project
from ds_figma.instances.props import variant_key
from ds_figma.layer_names import Words
from ds_figma.node_ids import Target, read_target
from ds_figma.per_project import per_project
from ds_indexer.errors import DsError
from ds_parsers.model import Connection
from ds_parsers.names import folded, words

_PLACEHOLDER = re.compile(r"<.*>")
_MIN_TITLE_WORDS = 2
"""One word from the end of `<FIGMA_NAVIGATION_PILL_LIST>` would claim every list."""


class Connections:
    def __init__(self, connections: Sequence[Connection]) -> None:
        self._by_url: dict[str, list[Connection]] = defaultdict(list)
        self._by_node: dict[str, list[tuple[Target, Connection]]] = defaultdict(list)
        self._by_title: dict[str, list[Connection]] = defaultdict(list)
        self._by_component: dict[str, list[Connection]] = defaultdict(list)
        for connection in connections:
            self._by_url[connection.url].append(connection)
            self._by_component[connection.component].append(connection)
            if (target := _target(connection.url)).node_id:
                self._by_node[target.node_id].append((target, connection))
            for title in _titles(connection.title):
                self._by_title[title].append(connection)

    def at(self, node_id: str, file_key: str | None = None) -> list[Connection]:
        """Those of one main component. Ids repeat from file to file, so several files' connections count as none."""
        found = self._by_node.get(node_id, [])
        found = [(target, each) for target, each in found if file_key in (None, target.file_key)]
        return [each for _, each in found] if len({target for target, _ in found}) == 1 else []

    def titled(self, name: Words) -> list[Connection]:
        return _of_one_component(self._by_title.get("".join(name), []))

    def of(self, component: str) -> list[Connection]:
        return self._by_component.get(component, [])

    def around(self, component: str) -> list[Connection]:
        """Every connection of the one Figma component that this is connected to, as each variant may have its own."""
        own = _of_one_component(self.of(component))
        return self._by_url[own[0].url] if own else []


@per_project
def connections_of(project: Project) -> Connections:
    return Connections(project.connections)


def for_variant(connections: Sequence[Connection], properties: Mapping[str, str]) -> list[Connection]:
    """As in Figma, the most restricted of those that apply. Where properties are unknown, all that might."""
    known = {folded(name): variant_key(value) for name, value in properties.items()}

    def verdicts(connection: Connection) -> list[bool | None]:
        wanted = {folded(name): variant_key(value) for name, value in connection.variant.items()}
        return [known[name] == value if name in known else None for name, value in wanted.items()]

    possible = [each for each in connections if False not in verdicts(each)]
    surest = max((len(each.variant) for each in possible if all(verdicts(each))), default=0)
    return [
        each for each in possible if len(each.variant) > surest or (len(each.variant) == surest and all(verdicts(each)))
    ]


def _of_one_component(connections: list[Connection]) -> list[Connection]:
    return connections if len({connection.url for connection in connections}) == 1 else []


def _titles(title: str) -> set[str]:
    """A placeholder ends in the component's name, after any number of folders."""
    parts = words(title)
    starts = range(1, len(parts) - _MIN_TITLE_WORDS + 1) if _PLACEHOLDER.fullmatch(title) else ()
    return {"".join(parts[start:]) for start in (0, *starts)} - {""}


def _target(url: str) -> Target:
    try:
        return read_target(url)
    except DsError:
        return Target()  # A placeholder that no config resolves. Its title may still match.
