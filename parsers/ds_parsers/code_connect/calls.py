"""What the Kotlin and the Swift form of a connection share: an example that passes mapped properties to a call."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ds_parsers.chains import Code, Step, names_up_to_call
from ds_parsers.code_connect.snippets import is_structure
from ds_parsers.model import PropMapping

STRING = r'"(?:[^"\\\n]|\\.)*+"'
_CONSTANT = rf"{STRING}|[\w.-]++"
_ARGUMENT = re.compile(r"\s*(?:(\w+)\s*[:=]\s*)?(?:self\.|this\.)?(\w+)\s*")


def strings_in(text: str) -> list[str]:
    return [unescaped(found) for found in re.findall(STRING, text)]


def unescaped(literal: str) -> str:
    """The content of a string, or any other constant as it is."""
    return re.sub(r"\\(.)", r"\1", literal[1:-1]) if literal.startswith('"') else literal


def pairs_in(text: str, separator: str) -> dict[str, str]:
    """The entries of `"Primary" to Tone.Primary, …` or `"Primary": .primary, …`; "" for a value that is no constant."""
    pattern = rf"(?:^|[(\[,])\s*+({STRING}|true|false)\s*+{separator}\s*+(?:({_CONSTANT})\s*+(?=[,)\]]|$))?"
    found = ((unescaped(key), value) for key, value in re.findall(pattern, text))
    return {key: value for key, value in found if value not in ("null", "nil")}


def read_example(
    code: Code, properties: Mapping[str, PropMapping], declared: str = ""
) -> tuple[str, tuple[PropMapping, ...]]:
    """The component that an example calls, and the mappings that it passes. `properties` are by variable."""
    calls = []
    for chain in code.chains():
        steps = names_up_to_call(chain)
        if steps[-1].is_call and steps[-1].name[0].isupper() and not code.before(chain[0].start).endswith("."):
            name = ".".join(step.name for step in steps if step.name[0].isupper())
            calls.append((name, tuple(_passed(code, steps[-1], properties))))
    if not calls:
        return declared, ()
    return min(calls, key=lambda call: (call[0] != declared, is_structure(call[0])))


def _passed(code: Code, call: Step, properties: Mapping[str, PropMapping]) -> Iterator[PropMapping]:
    for start, end in code.pieces(call):
        if (argument := _ARGUMENT.fullmatch(code.masked, start, end)) and argument[2] in properties:
            yield replace(properties[argument[2]], prop=argument[1] or argument[2])
