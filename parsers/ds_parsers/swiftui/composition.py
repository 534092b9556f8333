"""What a component is built from, read from the names in its code."""

import re
from collections.abc import Container, Sequence
from functools import cache

from ds_parsers.swiftui.declarations import Declaration
from ds_parsers.swiftui.framework import CONTROLS, KIT_VIEW, PRESENTATIONS, STYLE_PROTOCOLS
from ds_parsers.swiftui.symbols import Symbols

MAX_HELPERS = 24
"""The hidden views and modifiers followed for one component."""

_CALLED = re.compile(
    r"(?<![\w.])((?:[A-Z]\w*\.)*[A-Z]\w*)(?:<[\w, .]*>)?\s*[({]"  # a type
    r"|(?<!\w)(?<!func )(?!(?:if|for|switch)\b)([a-z]\w*) ?[({]"  # a function
)
_BASE_CLASSES = frozenset({"UIView", "NSView", "UIViewController", "NSViewController"})


class Composition:
    def __init__(self, symbols: Symbols, offered: Container[str]) -> None:
        self._symbols = symbols
        self._offered = offered
        self._view_methods = symbols.members(symbols.external("View"))
        self._mentions = cache(self._read)

    def of(self, parts: Sequence[Declaration]) -> tuple[tuple[str, ...], tuple[str, ...], str | None]:
        """Its `uses`, `primitives` and `requires`. Helpers that are not offered count as its own code."""
        pending, uses, primitives = list(parts), [], []
        for part in pending:
            used, wrapped, helpers = self._mentions(part)
            uses += used
            primitives += wrapped
            pending += [each for each in helpers if each not in pending][: len(parts) + MAX_HELPERS - len(pending)]
        holders = [part for part in pending if part.kind in ("struct", "class")]
        members = (member for part in holders for member in self._symbols.type_of(part).members)
        needed = dict.fromkeys(filter(None, map(_environment_object, members)))
        requires = ", ".join(needed) or None
        return tuple(dict.fromkeys(uses)), tuple(dict.fromkeys(primitives)), requires

    def _read(self, part: Declaration) -> tuple[list[str], list[str], list[Declaration]]:
        uses: list[str] = []
        helpers: list[Declaration] = []
        styled = (STYLE_PROTOCOLS.get(name.removeprefix("SwiftUI.")) for name in part.inherits)
        primitives = [re.split(r"\W", style[0])[0] for style in styled if style and part.kind != "extension"]
        for type_name, function in dict.fromkeys(_CALLED.findall(part.code)):
            if function in PRESENTATIONS:
                primitives.append(function)
            elif function in self._view_methods:
                if function in self._offered:
                    uses.append(function)
                else:
                    helpers += self._view_methods[function][:1]
            elif subject := self._symbols.resolve(type_name, part):
                if subject.kind == "external":
                    if subject.name in CONTROLS or (
                        KIT_VIEW.fullmatch(subject.name) and subject.name not in _BASE_CLASSES
                    ):
                        primitives.append(subject.name)
                elif subject.name in self._offered:
                    uses.append(subject.name)
                elif not {"body", "makeUIView", "makeNSView", "makeUIViewController"}.isdisjoint(
                    self._symbols.members(subject)
                ):
                    helpers += subject.declarations
        return uses, primitives, helpers


def _environment_object(member: Declaration) -> str | None:
    """How an ancestor must supply this property, when SwiftUI would crash without it."""
    if member.attribute("EnvironmentObject") is not None:
        return f".environmentObject({member.type})"
    observable = re.fullmatch(r"([A-Z][\w.]*)\.self", member.attribute("Environment") or "")
    return f".environment({observable[1]})" if observable and not member.type.endswith("?") else None
