"""What a function's code calls: the library's own declarations, and Compose's."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.symbols import Symbols
from ds_parsers.names import words

MAX_HELPERS = 200
"""Private helpers followed from one component."""

_CALL = re.compile(r"(?<![\w.])(\.?)((?:\w++\.)*+[A-Za-z_]\w*+)(?:<[\w\s.,?<>*]{1,80}>)?[ \t]*[({]")
_ROLE = re.compile(r"\bRole\.([A-Z]\w+)")
TOOLKIT = re.compile(r"androidx\.(?:\w+\.)?(?:compose\.(?:material3?|foundation|ui\.window)|material3?)\b")
# Parts of the toolkit that are written like a widget's call but say nothing about what a component is.
_NOT_WIDGETS = re.compile(
    r"(?:Box|Row|Column|Spacer|BoxWithConstraints|Provide\w+)"
    r"|\w*(?:Shape|Stroke|Values|Source|State|Properties|Options|Actions|Colors|Insets|Size|Scheme|Shapes|Typography"
    r"|Mutex|Content|Alpha|Anchors|Requester|Configuration|Elevation|Threshold|Span|Position)"
)
COMMON_WIDGETS = frozenset(
    "AlertDialog Badge BasicText BasicTextField BottomAppBar Button Canvas Card Checkbox CircularProgressIndicator "
    "Dialog Divider DropdownMenu FilterChip FloatingActionButton HorizontalDivider HorizontalPager Icon IconButton "
    "Image LazyColumn LazyRow LinearProgressIndicator ListItem ModalBottomSheet NavigationBar OutlinedButton "
    "OutlinedTextField Popup RadioButton RangeSlider Scaffold Slider Snackbar Surface Switch Tab TabRow Text "
    "TextButton TextField TopAppBar".split()
)
"""A wildcard import does not say which names it brings; these are taken to come from it."""
_ARIA_ROLES = {"RadioButton": "radio", "DropdownList": "combobox", "Image": "img", "ValuePicker": "spinbutton"}


@dataclass(frozen=True, slots=True)
class Calls:
    own: tuple[Declaration, ...]
    primitives: tuple[str, ...]


class CallGraph:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._calls: dict[Declaration, Calls] = {}
        self._scope_members: dict[str, list[Declaration]] = {}
        for declaration in symbols.declarations:
            if declaration.is_composable and not declaration.is_static:
                self._scope_members.setdefault(declaration.name, []).append(declaration)

    def direct(self, function: Declaration) -> Calls:
        if function not in self._calls:
            self._calls[function] = self._scan(function)
        return self._calls[function]

    def through_helpers(self, functions: Sequence[Declaration], components: Container[Declaration]) -> Calls:
        """The components and primitives that these functions reach without passing through another component."""
        pending, seen = list(functions), set(functions)
        used: list[Declaration] = []
        primitives: list[str] = []
        for function in pending:
            calls = self.direct(function)
            primitives += calls.primitives
            for callee in calls.own:
                if callee in components:
                    used.append(callee)
                elif callee.kind == "fun" and callee not in seen and len(seen) < MAX_HELPERS:
                    seen.add(callee)
                    pending.append(callee)
        return Calls(tuple(used), tuple(dict.fromkeys(primitives)))

    def _scan(self, function: Declaration) -> Calls:
        code = function.code.partition("(")[2]
        slots = {param.name for param in function.params}
        own: list[Declaration] = []
        primitives: list[str] = []
        for chained, name in dict.fromkeys(_CALL.findall(code)):
            if name in slots and not chained:
                continue
            if found := self._callees(name, function):
                own += found
            elif not chained and (widget := _widget(name, function)):
                primitives.append(widget)
        primitives += [f"role:{_ARIA_ROLES.get(role) or ''.join(words(role))}" for role in _ROLE.findall(code)]
        return Calls(tuple(own), tuple(primitives))

    def _callees(self, name: str, at: Declaration) -> list[Declaration]:
        if found := self._symbols.resolve(name, at):
            invokers = [
                member for item in found if item.kind == "object" for member in self._symbols.member(item, "invoke")
            ]
            return [*found, *invokers]
        qualifier, _, last = name.rpartition(".")
        if qualifier:
            return [] if "." in qualifier else [item for item in self._symbols.resolve(last, at) if item.receiver]
        return [] if name in at.file.imports else self._scope_members.get(name, [])


def _widget(name: str, at: Declaration) -> str | None:
    package, _, widget = at.file.imports.get(name, name).rpartition(".")
    if not package:
        return name if name in COMMON_WIDGETS and any(map(TOOLKIT.match, at.file.wildcards)) else None
    is_widget = TOOLKIT.match(package) and package.islower() and widget[0].isupper()
    return widget if is_widget and not _NOT_WIDGETS.fullmatch(widget) else None
