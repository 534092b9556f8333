"""What an app's Kotlin uses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ds_parsers.chains import Code, Dialect, Step, names_up_to_call
from ds_parsers.compose.calls import COMMON_WIDGETS, TOOLKIT
from ds_parsers.compose.lexer import Source, lex
from ds_parsers.compose.outline import IMPORT, PACKAGE
from ds_parsers.model import TokenCategory
from ds_parsers.usage import Mention, RawValue, Reference, Usage, overload_of

_CONSTANT = re.compile(r'" *"|\d+|true|false')
_KOTLIN = Dialect(
    label=re.compile(r"\s*(\w+)\s*=(?!=)"),
    head=re.compile(r"\b(?:class|object|interface|fun|va[lr])\b[^={]*$|\)\s*:[^={]*$"),
    labels_blocks=False,
    literals=lambda value: ('"…"' if value[0] == '"' else value,) if _CONSTANT.fullmatch(value) else (),
)
_DECLARED = re.compile(
    r"\b(fun|class|object|interface|va[lr]|typealias)\s+(?:interface\s+)?(?:<[^\n(=]{0,100}?>\s*)?(?:[\w?]+\s*\.){0,4}(\w+)"
)
_PARAMETER = re.compile(r"(?<!\w)(\w++)\s*+(?::(?!:)|->)")
_ENUM = re.compile(r"\benum\s+class\b[^{(]{0,200}")
_UP_TO_BODY = re.compile(r"[^{]{0,400}\{")
GENERATED = frozenset({"R", "BuildConfig", "Res"})
_SCOPED_MODIFIERS = frozenset({"align", "weight"})
"""In reach without an import."""
_TOOLKIT_MODIFIERS = frozenset(
    "align alpha aspectRatio background blur border clickable clip combinedClickable fillMaxHeight fillMaxSize "
    "fillMaxWidth focusable height indication offset padding placeholder rotate scale selectable semantics shadow size "
    "testTag then toggleable weight width".split()
)
_TOOLKIT_VALUE = re.compile(
    r"(?:Alignment|Arrangement|Color|FontWeight|MaterialTheme|Modifier|Role|Shapes|Size|TextStyle|Typography"
    rf"|(?:{'|'.join(sorted(COMMON_WIDGETS))})Defaults"
    r"|Icons\.(?:AutoMirrored|Default|Filled|Outlined|Rounded|Sharp|TwoTone))\b"
)
"""Without an import these are Compose's own, even if the library has a namesake."""
_COLOR = re.compile(r"\bColor\((0x[0-9A-Fa-f]{8})\)")
_LENGTH = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)\.[ds]p\b")
_LENGTH_USES: dict[TokenCategory, re.Pattern[str]] = {
    "spacing": re.compile(r"\b(?:padding|spacedBy|PaddingValues)\([^()]{0,200}|\bSpacer\([^()]{0,40}\([^()]{0,40}"),
    "radius": re.compile(r"\bRoundedCornerShape\([^()]{0,200}"),
    "typography": re.compile(r"\bfontSize\s*=\s*[\w.]+"),
}


@dataclass(frozen=True, slots=True)
class _Scope:
    imports: dict[str, Reference]
    declared: frozenset[str]
    sees_toolkit: bool
    """Whether a widget's bare name may be Compose's own."""


def code_of(source: Source) -> Code:
    return Code(source.code, source.text, source.closers, _KOTLIN)


def read_usage(text: str, filename: str) -> Usage:
    source = lex(text)
    code = code_of(source)
    package = PACKAGE.search(code.masked)
    imports, wildcards, overloads = [], [package[1]] if package else [], set()
    by_name: dict[str, Reference] = {}
    for found in IMPORT.finditer(code.masked):
        written = source.plain[found.start(1) : found.end(1)].replace("`", "")
        module, path = _split(written.rstrip(".").split("."), is_package=bool(found[2]))
        reference = Reference(path, code.line(found.start(1)), module)
        imports.append(reference)
        if found[2]:
            wildcards += [] if path else [module]
            continue
        name = found[3] or path[-1]
        if name in by_name and by_name[name].module != module:
            overloads.add(name)
        if name not in by_name or not module.startswith("androidx."):
            by_name[name] = reference
    declarations = list(_DECLARED.finditer(code.masked))
    declared = frozenset([*(found[2] for found in declarations), *_PARAMETER.findall(code.masked), *_entries(code)])
    scope = _Scope(by_name, declared, not imports or any(map(TOOLKIT.match, wildcards)))
    overloads |= declared | _SCOPED_MODIFIERS
    overloads |= COMMON_WIDGETS | _TOOLKIT_MODIFIERS if imports and scope.sees_toolkit else set()
    references = [reference for chain in code.chains() for reference in _references(code, chain, scope)]
    outermost = [found for found in declarations if not code.before(found.start()).startswith((" ", "\t"))]
    functions = (overload_of(f"{package[1]}.{found[2]}") for found in outermost if package and found[1] == "fun")
    unclosed = [] if source.unclosed is None else [code.line(source.unclosed)]
    return Usage(
        imports=tuple(filter(_is_written, imports)),
        wildcards=tuple(wildcards),
        package=package[1] if package else "",
        declared=frozenset([*declared, *by_name, *map(overload_of, overloads)]),
        exposed=frozenset([*(found[2] for found in outermost), *functions]),
        references=tuple(filter(_is_written, references)),
        primitives=tuple(Mention(each.path[0], each.line) for each in references if _is_primitive(each)),
        raw_values=tuple(_raw_values(code)),
        gaps=(*(Mention("all after a comment or string that never ends", line) for line in unclosed), *code.unpaired()),
    )


def _split(names: list[str], is_package: bool = False) -> tuple[str, tuple[str, ...]]:
    """A qualified name as its package and the rest."""
    last = len(names) if is_package else len(names) - 1
    at = next((at for at, name in enumerate(names) if name[:1].isupper()), last)
    return ".".join(names[:at]), tuple(names[at:])


def _is_written(reference: Reference) -> bool:
    """False of what the build generates, which no source declares."""
    return GENERATED.isdisjoint(reference.path[:1]) and not (reference.module or "").endswith(".databinding")


def _is_primitive(reference: Reference) -> bool:
    is_toolkits = TOOLKIT.match(reference.module) if reference.module else reference.ambiguous
    return bool(is_toolkits and reference.call and len(reference.path) == 1 and not reference.on)


def _entries(code: Code) -> Iterator[str]:
    # A constructor's defaults may have braces of their own.
    heads = (each.end() for each in _ENUM.finditer(code.masked))
    ends = (code.closers.get(at, at) if code.masked.startswith("(", at) else at for at in heads)
    braces = [body.end() - 1 for end in ends if (body := _UP_TO_BODY.match(code.masked, end))]
    for brace, following in pairwise([*braces, len(code.masked)]):
        inside = code.masked[brace : min(code.closers.get(brace, brace), following)].partition(";")[0]
        yield from re.findall(r"[{,]\s*([A-Z]\w*)", inside)


def _references(code: Code, chain: list[Step], scope: _Scope) -> Iterator[Reference]:
    first, before = chain[0], code.before(chain[0].start).rstrip()
    if first.name in ("import", "package") or before.endswith(("import", "package", "::", "fun")):
        return
    if not before.endswith(".") and (reference := _leading(code, names_up_to_call(chain), scope)):
        yield reference
    for at, step in enumerate(chain[1:], 1):
        imported = scope.imports.get(step.name)
        if step.is_call and first.name.endswith(("Modifier", "modifier")):
            if imported or not (step.name in scope.declared or step.name in _TOOLKIT_MODIFIERS):
                path, module = (imported.path, imported.module) if imported else ((step.name,), None)
                yield Reference(path, code.line(step.start), module, code.call(step), on="Modifier")
        elif imported and at == 1 and first.name[0].isupper() and not (first.is_call or step.is_call):
            # An extension property, as in `MaterialTheme.spacing.small`.
            rest = tuple(each.name for each in names_up_to_call(chain[1:])[1:])
            yield Reference((*imported.path, *rest), code.line(step.start), imported.module)


def _leading(code: Code, steps: list[Step], scope: _Scope) -> Reference | None:
    names = [step.name for step in steps]
    imported = scope.imports.get(names[0])
    is_qualified = len(names) > 2 and "".join(names[:2]).islower() and not names[-1].islower()
    if names[0] in scope.declared and not (imported and steps[0].is_call):
        return None
    if not (imported or is_qualified or names[0][0].isupper()):
        return None
    line, call = code.line(steps[0].start), code.call(steps[-1]) if steps[-1].is_call else None
    if imported:
        return Reference((*imported.path, *names[1:]), line, imported.module, call)
    if is_qualified:
        module, path = _split(names)
        return Reference(path, line, module, call)
    if _TOOLKIT_VALUE.match(".".join(names)):
        return None
    return Reference(tuple(names), line, None, call, ambiguous=scope.sees_toolkit and names[0] in COMMON_WIDGETS)


def _raw_values(code: Code) -> Iterator[RawValue]:
    for found in _COLOR.finditer(code.masked):
        yield RawValue(found[0], code.line(found.start()), "color", found[1])
    for category, pattern in _LENGTH_USES.items():
        for use in pattern.finditer(code.masked):
            for found in _LENGTH.finditer(code.masked, use.start(), use.end()):
                yield RawValue(found[0], code.line(found.start()), category, f"{found[1]}px")
