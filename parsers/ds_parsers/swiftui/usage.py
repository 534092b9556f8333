"""What an app's Swift uses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ds_parsers.chains import Code, Dialect, Step, names_up_to_call
from ds_parsers.model import TokenCategory
from ds_parsers.swiftui.constructors import SYSTEM_COLORS, TEXT_STYLES
from ds_parsers.swiftui.framework import CONTROLS, MODIFIERS, STYLE_MODIFIERS, STYLES, is_swiftuis
from ds_parsers.swiftui.lexical import DIRECTIVE, mask, pair_brackets
from ds_parsers.swiftui.namespaces import CONFIGURED, ENVIRONMENT, SOLE_ARGUMENT
from ds_parsers.swiftui.reader import IMPORT
from ds_parsers.syntax import blank
from ds_parsers.usage import Mention, RawValue, Reference, Usage, overload_of

_CONSTANT = re.compile(r'(" *")|(\d+|true|false)|(\.\w+)(\([^()]*\))?')
_TERNARY = re.compile(r"[^?{]+ \? (\.\w+) : (\.\w+)")
_KEYWORD = r"\b(?:struct|class|enum|protocol|actor|typealias|associatedtype|func|var|let)\s+`?"
_DECLARED = re.compile(rf"{_KEYWORD}(\w+)")
_DECLARING = re.compile(rf"{_KEYWORD}$|\bimport\s+$")
_GENERIC = re.compile(r"\b(?:struct|class|enum|func) \w+<([^>\n]{1,200})>")
_EXTENSION = re.compile(r"\bextension\s+(?:\w+\.)*(\w+)[^{]{0,300}\{")
_VARIABLE = re.compile(
    r"(?:@Environment\(\\\.(?P<key>\w+)\)\s+(?:\w+\s+){0,2})?\b(?:var|let|for)\s+(?P<name>\w+)"
    r"(?:\s*:\s*(?P<type>[A-Z][\w.]*)[?!]?[ \t]*(?=[={\n])|\s*=\s*(?P<made>[A-Z]\w*)(?=\(\)\n| \{))?"
)
_PARAMETERS = re.compile(r"\b(?:func\s+\w+|init\??)\s*\([^{]{0,600}|\{[\w\s,()\[\]:]{1,120}?\bin\b|\blet \([^)]*\)")
_ASSIGNED_CASE = re.compile(r"\s*[=!]?=\s*\.(\w+)")
_OWN_ARGUMENT = re.compile(r"\{|\$0\.(\w+)")
_CONFIGURED_ARGUMENT = re.compile(r"\s*(\w+):\s*\.init\s*\{")
_SOLE_CASE = re.compile(r"\s*\.(\w+)\s*")
_TAKES = {
    **dict.fromkeys(("foregroundColor", "foregroundStyle", "background", "tint", "fill", "stroke"), "Color"),
    "font": "Font",
}
_NUMBER = r"\d+(?:\.\d+)?"
_CHANNEL = rf"({_NUMBER})(\s*/\s*255(?:\.0)?)?"
_RGB = re.compile(rf"Color\((?:\.sRGB, )?red: {_CHANNEL},\s*green: {_CHANNEL},\s*blue: {_CHANNEL}\)")
_HEX = re.compile(r'Color\(hex\w*: (?:"#?|0x)([0-9A-Fa-f]{6})"?\)')
_LENGTHS: dict[TokenCategory, re.Pattern[str]] = {
    "spacing": re.compile(rf"(?:\.padding\((?:[.\[][\w., \]]*, )?|\bspacing: )({_NUMBER})(?=[,)])"),
    "radius": re.compile(rf"\bcornerRadius(?:\(|: )({_NUMBER})(?=[,)])"),
    "typography": re.compile(rf"\.system\(size: ({_NUMBER})(?=[,)])"),
}


def _literals(value: str) -> tuple[str, ...]:
    if found := _CONSTANT.fullmatch(value):
        return ('"…"' if found[1] else found[2] or found[3] + "()" * bool(found[4]),)
    return found.groups() if (found := _TERNARY.fullmatch(value)) else ()


_SWIFT = Dialect(
    label=re.compile(r"\s*`?(\w+)`?\s*:"),
    head=re.compile(
        r"\b(?:if|guard|while|switch|for|catch)\b(?!:)[^{]*$|->[^{]*$"
        r"|\b(?:var|let|func|struct|class|enum|extension|protocol|actor|where)\b[^={]*$"
    ),
    labels_blocks=True,
    literals=_literals,
)


@dataclass(frozen=True, slots=True)
class _Scope:
    modules: frozenset[str]
    declared: frozenset[str]
    functions: frozenset[str]
    variables: dict[str, tuple[str, ...]]
    """The path to the type of each variable whose name has one meaning in the file."""


def code_of(text: str) -> Code:
    return _code(text, _masked(text))


def _masked(text: str) -> bytes:
    return DIRECTIVE.sub(lambda found: blank(found[0]), mask(text.encode("ascii", errors="replace")))


def _code(text: str, masked: bytes) -> Code:
    closers = {opening: closing + 1 for opening, closing in pair_brackets(masked).items()}
    return Code(masked.decode(), text, closers, _SWIFT)


def read_usage(text: str, filename: str) -> Usage:
    masked = _masked(text)
    code = _code(text, masked)
    imports = [Reference((), code.line(found.start(2)), found[2].decode()) for found in IMPORT.finditer(masked)]
    modules = tuple(each.module or "" for each in imports)
    declarations = list(_DECLARED.finditer(code.masked))
    generics = (name for found in _GENERIC.findall(masked.decode()) for name in re.findall(r"(?:^|,)\s*(\w+)", found))
    added = frozenset(_added_by_extensions(code))
    declared = frozenset([*(found[1] for found in declarations), *generics, *added])
    functions = frozenset(found[1] for found in declarations if found[0].startswith("func"))
    scope = _Scope(frozenset(modules), declared, functions, _variables(code))
    chains = [chain for chain in code.chains() if not _DECLARING.search(code.before(chain[0].start))]
    outermost = (found[1] for found in declarations if not code.before(found.start()).startswith((" ", "\t")))
    return Usage(
        imports=tuple(imports),
        wildcards=modules,
        declared=frozenset([*added, *(name for name in declared if name[0].isupper())]),
        exposed=frozenset([*outermost, *added]),
        references=tuple(reference for chain in chains for reference in _references(code, chain, scope)),
        primitives=tuple(Mention(c[0].name, code.line(c[0].start)) for c in chains if _is_primitive(code, c, scope)),
        raw_values=tuple(_raw_values(code)),
        gaps=tuple(code.unpaired()),
    )


def _added_by_extensions(code: Code) -> Iterator[str]:
    end = 0
    while found := _EXTENSION.search(code.masked, end):
        end = code.closers.get(found.end() - 1, found.end())
        body = code.masked[found.end() : end]
        yield from _DECLARED.findall(body)
        if re.search(r"(?<!\.)\binit\b", body):
            yield overload_of(found[1])


def _variables(code: Code) -> dict[str, tuple[str, ...]]:
    meanings: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for found in _VARIABLE.finditer(code.masked):
        written = found["type"] or found["made"]
        from_environment = (ENVIRONMENT, found["key"]) if found["key"] else ()
        meanings[found["name"]].add(tuple(written.split(".")) if written else from_environment)
    parameters = {name for found in _PARAMETERS.findall(code.masked) for name in re.findall(r"\w+", found)}
    return {name: min(paths) for name, paths in meanings.items() if len(paths) == 1 and name not in parameters}


def _is_primitive(code: Code, chain: list[Step], scope: _Scope) -> bool:
    """A control with a style may well be the design system's way to have one."""
    first = chain[0]
    is_styled = any(step.name.endswith(f"{first.name[1:]}Style") for step in chain)
    is_own = first.name in scope.declared or code.before(first.start).endswith(".")
    return first.name in CONTROLS and first.is_call and not is_styled and not is_own


def _references(code: Code, chain: list[Step], scope: _Scope) -> Iterator[Reference]:
    first, is_dotted = chain[0], code.before(chain[0].start).endswith(".")
    steps = [] if is_dotted else names_up_to_call(chain)
    if steps and first.name[0].isupper() and first.name not in scope.declared:
        yield from _from_type(code, steps, scope)
    elif steps := steps[first.name == "self" :]:
        yield from _from_variable(code, steps, scope)
    if is_dotted and (case := _sole_case(code, first)):
        for owner in ("Color", "Font"):
            yield Reference((owner, first.name + SOLE_ARGUMENT, case), code.line(first.start), inferred=True)
    yield from _modifiers(code, chain, scope, is_dotted)


def _modifiers(code: Code, chain: list[Step], scope: _Scope, is_dotted: bool) -> Iterator[Reference]:
    made = next((at for at, step in enumerate(chain) if step.is_call), 0)
    is_view = not is_dotted and chain[made].is_call and chain[made].name[0].isupper()
    for at, step in enumerate(chain):
        if not step.is_call or not (at or is_dotted) or step.name in scope.functions or step.name[0].isupper():
            continue
        line = code.line(step.start)
        if step.name in _TAKES and (case := _sole_case(code, step)) and case not in SYSTEM_COLORS | TEXT_STYLES:
            yield Reference((_TAKES[step.name], case), line, inferred=True)
        if is_view and step.name in STYLE_MODIFIERS and (case := _sole_case(code, step)) and case not in STYLES:
            # A view may have a `buttonStyle` of its own, which takes an enum.
            path = (*(each.name for each in chain[: made + 1]), step.name + SOLE_ARGUMENT, case)
            yield Reference(path, line, ambiguous=True, inferred=True)
        is_sure = (is_view and at > made) or chain[0].name == "content"
        if step.name not in MODIFIERS and (is_sure or code.before(step.start).strip() == "."):
            on = chain[made].name if is_view else "View"
            yield Reference((step.name,), line, call=code.call(step), on=on, ambiguous=not is_sure)


def _from_type(code: Code, steps: list[Step], scope: _Scope) -> Iterator[Reference]:
    names, last, line = [step.name for step in steps], steps[-1], code.line(steps[0].start)
    # A module may have a type of its own name.
    module = names.pop(0) if len(names) > 1 and names[0] in scope.modules and names[1][0].isupper() else None
    if names[0] in ("Color", "UIColor", "Font") and not (SYSTEM_COLORS | TEXT_STYLES).isdisjoint(names[1:2]):
        return
    path = tuple(names[:-1] if names[-1] == "init" and len(names) > 1 else names)
    call = code.call(last) if last.is_call else None
    yield Reference(path, line, module, call, ambiguous=not module and is_swiftuis(path[0]))
    if case := _sole_case(code, last):
        yield Reference((*path[:-1], path[-1] + SOLE_ARGUMENT, case), line, module, inferred=True)
    if last.blocks and path[-1][0].isupper():
        yield from _configured(code, (*path, CONFIGURED), last.blocks[0][1])
    for start, end in code.pieces(last):
        if found := _CONFIGURED_ARGUMENT.match(code.masked, start, end):
            yield from _configured(code, (*path, f"{found[1]}:", CONFIGURED), found.end() - 1)


def _from_variable(code: Code, steps: list[Step], scope: _Scope) -> Iterator[Reference]:
    start = scope.variables.get(steps[0].name)
    if start and start[0] not in scope.declared and not steps[0].is_call:
        yield from _members(code, start, steps[1:])
    elif len(steps) > 1 and (case := _sole_case(code, steps[-1])):
        # In `view.theme.color(.accent)`, `theme` is likely what the environment has under that name.
        path = (ENVIRONMENT, steps[-2].name, steps[-1].name + SOLE_ARGUMENT, case)
        yield Reference(path, code.line(steps[-1].start), ambiguous=True, inferred=True)


def _members(code: Code, start: tuple[str, ...], steps: list[Step]) -> Iterator[Reference]:
    """The members of a value, and the case that the last is given."""
    if not steps:
        return
    last, path = steps[-1], (*start, *(step.name for step in steps))
    if assigned := _ASSIGNED_CASE.match(code.masked, last.start + len(last.name)):
        path = (*path, assigned[1])
    yield Reference(path, code.line(last.start), inferred=True)
    if case := _sole_case(code, last):
        yield Reference((*path[:-1], last.name + SOLE_ARGUMENT, case), code.line(last.start), inferred=True)


def _configured(code: Code, start: tuple[str, ...], brace: int) -> Iterator[Reference]:
    """What `Model { $0.size = .large }` sets. A closure within it has a `$0` of its own."""
    position, end = brace + 1, code.closers.get(brace, brace)
    while found := _OWN_ARGUMENT.search(code.masked, position, end):
        position = code.closers.get(found.start(), found.end())
        if found[0] != "{":
            yield from _members(code, start, [Step(found[1], found.start(1))])


def _sole_case(code: Code, step: Step) -> str | None:
    found = step.parentheses and _SOLE_CASE.fullmatch(code.masked, *step.parentheses)
    return found[1] if found else None


def _raw_values(code: Code) -> Iterator[RawValue]:
    for found in _RGB.finditer(code.masked):
        channels = (float(found[at]) * (1 if found[at + 1] else 255) for at in (1, 3, 5))
        value = "#" + "".join(f"{round(min(channel, 255)):02x}" for channel in channels)
        yield RawValue(" ".join(found[0].split()), code.line(found.start()), "color", value)
    for found in _HEX.finditer(code.text):
        if code.masked.startswith("Color", found.start()):
            yield RawValue(found[0], code.line(found.start()), "color", f"#{found[1]}")
    for category, pattern in _LENGTHS.items():
        for found in pattern.finditer(code.masked):
            yield RawValue(found[1], code.line(found.start()), category, f"{found[1]}px")
