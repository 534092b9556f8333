"""Which drawable or asset a Kotlin or Swift declaration names."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

_DECLARING = re.compile(
    r"\b(?:enum|class|object|struct|extension)\s+(?=(?:\w+\.)*(?P<type>\w+))"
    r"|\b(?:va[lr]|let|case|func?)\b"
    r"|\bdrawable\.(?P<drawable>\w+)"
    r'|"(?:[\w -]+/)*(?P<asset>[\w .-]+)"'
    r"|\b(?P<name>\w+)(?=`?(?:\s*[:=(]|\s+(?:get|by)\b))"
)


class Resource(NamedTuple):
    name: str
    is_drawable: bool


def resources_in(code: str, icons: Collection[str]) -> dict[str, Resource]:
    """By icon. Members of one name are told apart by the type before them, as `Filled.add` and `Outlined.add`."""
    members = {icon.rpartition(".")[2] for icon in icons}
    declared: dict[str, set[tuple[str, Resource]]] = defaultdict(set)
    owner, member = "", None
    for match in _DECLARING.finditer(code):
        if resource := match["drawable"] or match["asset"]:
            if member:
                declared[member].add((owner, Resource(resource, bool(match["drawable"]))))
            member = None
        elif not match["name"] or match["name"] in members:
            member = match["name"]
            if match["type"] and match["type"] not in members:  # A Kotlin icon may be an object itself.
                owner = match["type"]
    found = {}
    for icon in icons:
        *_, owner, member = ("", *icon.split("."))
        choices = {each for of, each in declared[member] if of == owner} or {each for _, each in declared[member]}
        if len(choices) == 1:
            found[icon] = choices.pop()
    return found
