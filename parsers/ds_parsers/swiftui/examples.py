"""Examples from doc comments, `#Preview` and `PreviewProvider`, kept only where an app could write them too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import dedent

from ds_parsers.model import Component, Example
from ds_parsers.swiftui.declarations import PROPERTY_KINDS, Declaration, SwiftFile
from ds_parsers.swiftui.lexical import mask, outermost, pair_brackets
from ds_parsers.swiftui.markup import doc_of
from ds_parsers.swiftui.symbols import Symbols

MAX_EXAMPLES = 5
MAX_EXAMPLE_LINES = 40
"""A longer preview is a gallery of variants; single calls are taken from it instead."""
MAX_CALLS_TRIED = 40
"""For each component. `Text` is called in nearly every preview of a library."""

_PREVIEW = re.compile(rb"#Preview\b\s*")
_PREVIEW_SETTING = re.compile(
    r"\s*\.preview(?:Layout|DisplayName|Device|InterfaceOrientation)\((?:[^()]|\([^()]*\))*\)"
)
_CALL = re.compile(rb"(?:(?<![\w.])((?:[A-Z]\w*\.)*[A-Z]\w*)|\.([a-z]\w*)) ?(?=[({])")
_NEXT_PIECE = re.compile(rb"(?:\s*\.\w+|[ \t]*\w+:)?[ \t]*[({]")
_LABEL = re.compile(rb"(?<=[(,])\s*(\w+)\s*:|[(\[{]")
_WORD = re.compile(r"(?<![\w\\])(\.?)(\$?[A-Za-z_]\w*|\$\d)\b(?!:)")
_BOUND = re.compile(r"\b(?:let|var|for|func) (\w+)|\{\s*\(?([\w, $]+?)\)? in\b")
_KEYWORDS = frozenset(
    "let var for func in if else switch case default return true false nil private print _ as is try await".split()
)


@dataclass(frozen=True, slots=True)
class _Preview:
    file: SwiftFile
    title: str
    start: int
    end: int


class Examples:
    def __init__(self, symbols: Symbols) -> None:
        self._pairs: dict[SwiftFile, dict[int, int]] = {}
        self._calls: dict[str, list[tuple[_Preview, re.Match[bytes]]]] = {}
        for preview in self._previews(symbols):
            for call in _CALL.finditer(preview.file.code, preview.start, preview.end):
                self._calls.setdefault((call[1] or call[2]).decode(), []).append((preview, call))
        # A name is hidden when all that the library declares under it is out of an app's reach.
        reach: dict[tuple[str, str], bool] = {}
        for each in symbols.declarations:
            owner = symbols.owner(each)
            is_member = owner is not None and (each.is_static or (each.kind == "func" and owner.kind == "external"))
            if each.kind != "extension" and (owner is None or is_member):
                key = ("." if owner else "", each.name)
                if symbols.reachable(each) or owner is None or owner.kind == "external" or _is_sample(each, symbols):
                    reach[key] = reach.get(key, False) or symbols.reachable(each)
        self._hidden = {key for key, reachable in reach.items() if not reachable}

    def of(self, component: Component, documented: Sequence[Declaration]) -> list[Example]:
        """Doc comments first, then the previews beside the component, then others; of each, whole and short ones."""
        name = component.name.rpartition(".")[2]
        found = [
            Example(block, file=each.file.name)
            for each in documented
            for block in doc_of(each).code_blocks
            if re.search(rf"\b{name}\b", block) and _labels_fit(block, component)
        ]
        calls = sorted(self._calls.get(component.name, ()), key=lambda each: each[0].file.name != component.file)
        ranked = []
        for preview, call in calls[:MAX_CALLS_TRIED]:
            is_beside = preview.file.name == component.file
            spans = [(preview.start, preview.end)] if is_beside or call[2] else []
            spans += [(call.start(), self._call_end(preview, call.end()))] if call[1] else []
            texts = (_text(preview.file, *span) for span in spans)
            if code := next((text for text in texts if self._is_usable(text, component)), None):
                ranked.append(((not is_beside, len(code)), Example(code, preview.title, preview.file.name)))
        found += [example for _, example in sorted(ranked, key=lambda each: each[0])]
        distinct: dict[str, Example] = {}
        for example in found:
            distinct.setdefault(example.code, example)
        return list(distinct.values())[:MAX_EXAMPLES]

    def _previews(self, symbols: Symbols) -> Iterator[_Preview]:
        for file in symbols.modules:
            for macro in _PREVIEW.finditer(file.code):
                pairs, start, title = self._pairs_in(file), macro.end(), ""
                if file.code.startswith(b"(", start) and start in pairs:
                    quoted = re.match(rb'\(\s*"([^"\n]*)"', file.syntax.source[start : pairs[start]])
                    start, title = file.code.find(b"{", pairs[start]), quoted[1].decode() if quoted else ""
                if start in pairs:
                    yield _Preview(file, title, start + 1, pairs[start])
        for subject in symbols.types():
            for member in subject.members if "PreviewProvider" in symbols.adopts(subject) else ():
                if member.kind in PROPERTY_KINDS and member.body and member.type == "some View":
                    title = "" if member.name == "previews" else member.name
                    yield _Preview(member.file, title, member.body.start_byte + 1, member.body.end_byte - 1)

    def _pairs_in(self, file: SwiftFile) -> dict[int, int]:
        if file not in self._pairs:
            self._pairs[file] = pair_brackets(file.code)
        return self._pairs[file]

    def _call_end(self, preview: _Preview, position: int) -> int:
        """Past the arguments, trailing closures and modifiers of a call."""
        pairs = self._pairs_in(preview.file)
        while (piece := _NEXT_PIECE.match(preview.file.code, position, preview.end)) and piece.end() - 1 in pairs:
            position = pairs[piece.end() - 1] + 1
        return position

    def _is_usable(self, text: str, component: Component) -> bool:
        """Whether it is short, and names nothing but what it declares and what an app can reach."""
        if text.count("\n") >= MAX_EXAMPLE_LINES:
            return False
        code = mask(text.encode()).decode(errors="replace")
        interpolated = " ".join(re.findall(r"\\\((\$?\w+)", text))
        bound = {name for names in _BOUND.findall(code) for name in re.findall(r"\w+", " ".join(names))}
        for dot, word in _WORD.findall(f"{code} {interpolated}"):
            if (dot, word) in self._hidden:
                return False
            if word[1:].isdigit() and "{" in code:
                continue
            if not dot and (word == "Self" or not word[0].isupper()) and word.lstrip("$") not in bound | _KEYWORDS:
                return False
        return _labels_fit(text, component)


def _is_sample(member: Declaration, symbols: Symbols) -> bool:
    """A hidden static member of a type that is itself in reach, such as `User.mock`."""
    owner = symbols.owner(member)
    return owner is not None and any(map(symbols.reachable, owner.declarations))


def _text(file: SwiftFile, start: int, end: int) -> str:
    line = file.code[file.code.rfind(b"\n", 0, start) + 1 : start]
    # A call that starts within a line continues at that line's indentation.
    margin = " " * (len(line) - len(line.lstrip())) if line.strip() else ""
    text = dedent((margin + file.syntax.block(start, end)).strip("\n")).strip()
    return re.sub(r"^return ", "", _PREVIEW_SETTING.sub("", text).replace("@Previewable ", ""), flags=re.MULTILINE)


def _labels_fit(text: str, component: Component) -> bool:
    """False for code that calls a hidden overload, or one that no longer exists."""
    code = mask(text.encode())
    pairs = pair_brackets(code)
    offered = [{param.name for param in each.params if not param.unlabeled} for each in component.signatures]
    for call in _CALL.finditer(code):
        if (call[1] or call[2]).decode() == component.name and code.startswith(b"(", call.end()):
            found = outermost(_LABEL, code, pairs, call.end() + 1, pairs.get(call.end(), call.end()))
            labels = {label[1].decode() for label in found}
            if not any(labels <= names for names in offered):
                return False
    return True
