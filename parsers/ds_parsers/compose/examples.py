"""Turns previews, samples and KDoc code into examples that an app can copy."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ds_parsers.compose.calls import CallGraph
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.kdoc import deprecation, doc_of
from ds_parsers.compose.lexer import Span
from ds_parsers.compose.project import Project
from ds_parsers.compose.symbols import Symbols
from ds_parsers.model import Example
from ds_parsers.names import folded, words

MAX_EXAMPLES = 4
SHORT_EXAMPLE_LINES = 20
"""A longer preview is a gallery of variants, from which one call is also offered alone."""
MAX_UNWRAPPINGS = 6
"""Wrappers and delegating previews taken off one example."""

_LEADING_CALL = re.compile(r"\s*([\w.]+)\s*")
_REFERENCE = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*+(?!\s*=[^=])")
_LOCAL = re.compile(r"\bva[lr]\s+(\w+)|\bva[lr]\s*+\(([\w\s,]++)\)|\{([\w,\s()]++)->|\bfor\s*+\(\s*+(\w+)")
_ARGUMENT_END = re.compile(r"[({\[,]")
_ARGUMENT_NAME = re.compile(r"\s*(\w+)\s*=(?!=)")
_LITERAL = re.compile(r'"[^"$]{0,120}"|[\d.]+f?')
_BLANKS = re.compile(r"[ \t]*")


@dataclass(frozen=True, slots=True)
class _Candidate:
    example: Example
    unusable: int
    """How many names in it an app does not have."""
    distance: int
    """0 if the component's KDoc gives it, 1 if it is named after the component, 2 if in its file, else 3."""

    @property
    def rank(self) -> tuple[bool, bool, int, int, int]:
        is_long = self.example.code.count("\n") >= SHORT_EXAMPLE_LINES
        return self.distance > 2, is_long, self.distance, self.unusable, len(self.example.code)


def is_preview(declaration: Declaration, symbols: Symbols) -> bool:
    """Marked `@Preview`, directly or through annotation classes."""
    pending = [declaration]
    for current in pending:
        for note in current.notes:
            annotation = symbols.type_of(note.name, current)
            if annotation is None:
                if "Preview" in note.simple_name and not note.simple_name.endswith("Api") and note.name[0] != "/":
                    return True
            elif annotation not in pending:
                pending.append(annotation)
    return False


def samples_of(function: Declaration, symbols: Symbols) -> list[Declaration]:
    targets = (text.split()[0].strip("[]") for tag, text in doc_of(function).tags if tag == "sample" and text)
    return [sample for target in targets for sample in symbols.resolve(target, function)[:1] if sample.kind == "fun"]


class Examples:
    def __init__(self, project: Project, graph: CallGraph) -> None:
        self._tree = project.tree
        self._symbols = project.symbols
        self._shipped = {*project.shipped, *(path for _, paths in project.siblings for path in paths)}
        functions = (item for file in project.showcases for item in file.walk() if item.kind == "fun")
        self.previews = dict.fromkeys(item for item in functions if is_preview(item, self._symbols))
        self._shown_in: dict[Declaration, dict[Declaration, None]] = defaultdict(dict)
        self._bodies: dict[Declaration, tuple[Declaration, Span]] = {}
        for preview in self.previews:
            if preview.body:
                shown, _ = self._bodies[preview] = self._unwrapped(preview, preview.body)
                for callee in graph.direct(shown).own:
                    self._shown_in[callee][preview] = None

    def of(self, name: str, overloads: Sequence[Declaration]) -> tuple[Example, ...]:
        candidates: list[_Candidate] = []
        current = [function for function in overloads if deprecation(function) is None] or overloads
        for function in current:
            file = self._tree.relative(function.file.path)
            blocks = (block for block in doc_of(function).code_blocks if function.name in block or name in block)
            candidates += [_Candidate(Example(block, "", file), 0, 0) for block in blocks]
            for sample in samples_of(function, self._symbols):
                if sample.body:
                    candidates.append(self._candidate(sample.name, *self._unwrapped(sample, sample.body), 0))
        for preview in dict.fromkeys(preview for function in current for preview in self._shown_in.get(function, ())):
            candidates += self._from_preview(preview, name, overloads)
        best: dict[str, Example] = {}
        usable = [candidate for candidate in candidates if not candidate.unusable]
        for candidate in sorted(usable or candidates, key=lambda candidate: candidate.rank):
            best.setdefault(candidate.example.code, candidate.example)
        return tuple(example for code, example in best.items() if code)[:MAX_EXAMPLES]

    def _from_preview(self, preview: Declaration, name: str, overloads: Sequence[Declaration]) -> list[_Candidate]:
        shown, span = self._bodies[preview]
        is_named = folded(preview.name).replace("preview", "") == folded(name).replace("preview", "")
        distance = 1 if is_named else 2 if any(function.file is preview.file for function in overloads) else 3
        if distance == 3 and folded(name) in folded(preview.name):
            distance = 2
        whole = self._candidate(preview.name, shown, span, distance)
        calls = _calls_of(name, shown, span)
        if not calls or not all(self._fits(call, shown, overloads) for call in calls):
            return []
        is_fine = not whole.unusable and whole.example.code.count("\n") < SHORT_EXAMPLE_LINES and distance < 3
        if is_fine or any(function.receiver or not function.is_static for function in overloads):
            return [whole]
        alone = min(
            (self._candidate(preview.name, shown, call, distance) for call in calls[:MAX_EXAMPLES]),
            key=lambda c: c.unusable,
        )
        return [alone, whole] if distance < 3 else [alone]

    def _fits(self, call: Span, at: Declaration, overloads: Sequence[Declaration]) -> bool:
        """Whether a call is of a public overload, and not of a private function of the same name."""
        positional, named, has_lambda = _arguments(at, call)
        return any(
            function.accepts(positional + has_lambda, named)
            and (not has_lambda or self._takes_lambda(function.params[-1]))
            for function in overloads
        )

    def _takes_lambda(self, param: Declaration) -> bool:
        return "->" in self._symbols.expand(param.type, param)[0]

    def _candidate(self, title: str, function: Declaration, span: Span, distance: int) -> _Candidate:
        source = function.file.source
        code = source.code[span.start : span.end]
        outer = {*(param.name for param in function.params), *_locals(function.code)} - _locals(code)
        missing = {
            name
            for name in _REFERENCE.findall(code)
            if name.partition(".")[0] in outer or self._is_unavailable(name, function)
        }
        text = source.block(span)
        for name in sorted(missing - outer):
            if literal := self._literal(name, function):
                text = literal.join(re.split(rf'(?<![\w."${{]){re.escape(name)}(?![\w."])', text))
                missing.remove(name)
        return _Candidate(Example(text, title, self._tree.relative(function.file.path)), len(missing), distance)

    def _literal(self, name: str, at: Declaration) -> str:
        """The short string or number that a private constant holds, which can stand in its place."""
        constants = (item for item in self._symbols.resolve(name, at) if item.kind == "val")
        text = next((item.file.source.one_line(item.body) for item in constants), "")
        return text if _LITERAL.fullmatch(text) else ""

    def _is_unavailable(self, name: str, at: Declaration) -> bool:
        first, second, *_ = f"{name}.".split(".")
        if second[:1].isupper() and self._symbols.type_of(first, at):
            is_known = self._symbols.resolve(f"{first}.{second}", at) or self._symbols.resolve(second, at)
            if not is_known:
                return True  # samples are not always compiled, and go stale
        found = self._symbols.resolve(name, at) or self._symbols.resolve(first, at)
        usable = (self._symbols.is_public(item) and item.file.path in self._shipped for item in found)
        return first == "R" or (bool(found) and not any(usable))

    def _unwrapped(self, function: Declaration, body: Span) -> tuple[Declaration, Span]:
        """The code inside the wrappers that only a preview needs, and the function that holds it."""
        span = _inside(body) if function.has_block else body
        for _ in range(MAX_UNWRAPPINGS):
            source = function.file.source
            call = _LEADING_CALL.match(source.code, span.start, span.end)
            if call is None:
                break
            end, block = _call_parts(function, call.end())
            if source.code[end : span.end].strip():
                break
            is_scaffolding = self._is_unavailable(call[1], function)
            is_frame = "preview" in words(call[1]) or words(call[1])[-1:] == ("theme",)
            if block and (is_scaffolding or is_frame):
                span = _inside(block)
                continue
            target = next(iter(self._symbols.resolve(call[1], function)), None)
            if not (is_scaffolding and target and target.kind == "fun" and target.body and not target.params):
                break
            function, span = target, _inside(target.body) if target.has_block else target.body
        return function, span


def _inside(block: Span) -> Span:
    return Span(block.start + 1, block.end - 1)


def _locals(code: str) -> set[str]:
    return {name for groups in _LOCAL.findall(code) for name in re.findall(r"\w+", " ".join(groups))}


def _call_parts(function: Declaration, at: int) -> tuple[int, Span | None]:
    """From just past a callee's name: where the call ends, and its trailing lambda."""
    source = function.file.source
    if source.code.startswith("(", at):
        at = source.closers.get(at, at)
    blanks = _BLANKS.match(source.code, at)
    brace = blanks.end() if blanks else at
    if source.code.startswith("{", brace) and brace in source.closers:
        return source.closers[brace], Span(brace, source.closers[brace])
    return at, None


def _arguments(function: Declaration, call: Span) -> tuple[int, list[str], bool]:
    """How many arguments in a call's brackets have no name, the names of the rest, and whether a lambda follows."""
    source = function.file.source
    opening = next(source.outermost(_ARGUMENT_END, call)).start()
    inside = Span(opening + 1, source.closers.get(opening, opening) - 1 if source.code[opening] == "(" else opening)
    commas = [match.start() for match in source.outermost(_ARGUMENT_END, inside) if match[0] == ","]
    texts = [source.code[start + 1 : end] for start, end in pairwise([opening, *commas, inside.end])]
    named = [name[1] for name in map(_ARGUMENT_NAME.match, texts) if name]
    positional = sum(1 for text in takewhile(lambda text: not _ARGUMENT_NAME.match(text), texts) if text.strip())
    return positional, named, source.code[call.end - 1] == "}"


def _calls_of(name: str, function: Declaration, span: Span) -> list[Span]:
    pattern = re.compile(rf"(?<![\w.])(?:\w+\.)?{re.escape(name)}(?=[ \t]*[({{])|(?<=\.){re.escape(name)}(?=\()")
    matches = pattern.finditer(function.file.source.code, span.start, span.end)
    calls = ((match, _call_parts(function, match.end())[0]) for match in matches)
    return [Span(match.start(), end) for match, end in calls if end > match.end()]
