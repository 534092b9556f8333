"""Separates Kotlin code from its comments, strings and annotations, keeping every offset.

The grammar misreads annotations and newer string forms, at times without an error, so it is never shown them.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

from ds_parsers.comments import nested_comment_end

_QUOTE = r'\${0,4}"(?:"")?'
_CHARACTER = r"'(?:\\.[^'\n]{0,4}|[^'\\\n])'"
_NOT_CODE = re.compile(rf"(?=[/$\"'`])(?://[^\n]*|/\*|{_QUOTE}|{_CHARACTER}|`[^`\n]+`)")
_IN_STRING = re.compile(r'\\.|["\n]|\${1,4}\{')
_IN_RAW_STRING = re.compile(r'"{3,}|\${1,4}\{')
_IN_TEMPLATE = re.compile(rf"[{{}}]|{_QUOTE}|{_CHARACTER}")
_BRACKET = re.compile(r"[(){}\[\]]")
_BRACKET_OR_MARGIN = re.compile(r"[(){}\[\]]|^(?=@|(?:public|internal|private|fun|va[lr]|class|object)\b)", re.M)
_OPENER_OF = {")": "(", "}": "{", "]": "["}
_ANNOTATION = re.compile(r"@(?<!\w@)(?:(\w+):)?([A-Za-z_][\w.]*|(?=\[))|context(?<![\w.]context)(?=\()")
_AFTER_CONTEXT = re.compile(r"\s*(?:@|(?:[a-z]+\s+){0,4}(?:fun|val|var)\s)|[ \t]*(?:[\w.]+\.)?\([^()]*\)\s*->")
_ARROW = re.compile(r"\s*->")

KDOC = "/**"
CONTEXT = "context"


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Note:
    """An annotation with the text of its arguments, a `CONTEXT` parameter list, or a `KDOC` comment."""

    start: int
    name: str
    text: str = ""

    @property
    def simple_name(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    text: str
    plain: str
    """The text with its comments blanked."""
    code: str
    """ASCII, with annotations and the insides of strings blanked too."""
    closers: dict[int, int]
    """The offset just past the partner of each opening bracket that has one."""
    notes: list[Note]
    line_starts: list[int]
    unclosed: int | None
    """Where a comment or string opens that runs to the end of the file."""

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def one_line(self, span: Span | None) -> str:
        text = " ".join(self.plain[span.start : span.end].split()) if span else ""
        return text.replace("( ", "(").replace(", )", ")").replace(" )", ")") if '"' not in text else text

    def block(self, span: Span) -> str:
        """The text of a span without its common indentation."""
        margin = self.text[self.line_starts[self.line(span.start) - 1] : span.start]
        return dedent(("" if margin.strip() else margin) + self.text[span.start : span.end]).strip()

    def code_before(self, offset: int) -> int:
        """The offset just past the last code before this one."""
        while offset and self.code[offset - 1].isspace():
            offset -= 1
        return offset

    def notes_on(self, start: int, name_at: int) -> list[Note]:
        """The notes before and among the modifiers of what begins at `start`."""
        first, last = (bisect_left(self.notes, at, key=lambda n: n.start) for at in (self.code_before(start), name_at))
        return self.notes[first:last]

    def outermost(self, pattern: re.Pattern[str], span: Span) -> Iterator[re.Match[str]]:
        """The matches outside brackets. The pattern must match each opening bracket too; these are yielded."""
        at = span.start
        while match := pattern.search(self.code, at, span.end):
            yield match
            at = self.closers.get(match.start(), match.end()) if match[0] in "({[" else match.end()


def lex(text: str) -> Source:
    comments, literals, unclosed = _find_comments_and_literals(text)
    plain = _overwrite(text, [(span.start, _blank(text, span)) for span in comments])
    code = _overwrite(plain, literals)
    if not code.isascii():
        code = re.sub(r"[^\0-\x7f]", lambda match: " " if match[0].isspace() else "x", code)
    closers, balanced = _pair_brackets(code, _BRACKET)
    if not balanced:
        closers, _ = _pair_brackets(code, _BRACKET_OR_MARGIN)
    notes, spans = _find_annotations(code, plain, closers)
    notes += [
        Note(span.start, KDOC, text[span.start : span.end]) for span in comments if text.startswith(KDOC, span.start)
    ]
    return Source(
        text=text,
        plain=plain,
        code=_overwrite(code, [(span.start, _blank(code, span)) for span in spans]),
        closers=closers,
        notes=sorted(notes, key=lambda note: note.start),
        line_starts=[0, *(match.end() for match in re.finditer("\n", text))],
        unclosed=unclosed,
    )


def _blank(text: str, span: Span) -> str:
    return "\n".join(" " * len(line) for line in text[span.start : span.end].split("\n"))


def _overwrite(text: str, patches: list[tuple[int, str]]) -> str:
    pieces, at = [], 0
    for start, patch in patches:
        pieces += [text[at:start], patch]
        at = start + len(patch)
    return "".join([*pieces, text[at:]])


def _find_comments_and_literals(text: str) -> tuple[list[Span], list[tuple[int, str]], int | None]:
    comments: list[Span] = []
    literals: list[tuple[int, str]] = []
    at = 0
    while match := _NOT_CODE.search(text, at):
        token, start = match[0], match.start()
        end: int | None = match.end()
        if token == "/*":
            end = nested_comment_end(text, match.end())
        elif token[0] in '$"':
            end = _string_end(text, token, match.end())
        if end is None:
            return [*comments, Span(start, len(text))], literals, start
        if token[0] == "/":
            comments.append(Span(start, end))
        else:
            literals.append((start, "x" * len(token) if token[0] == "`" else '"'.ljust(end - start - 1) + '"'))
        at = end
    return comments, literals, None


def _string_end(text: str, quote: str, at: int) -> int | None:
    opened = [quote]
    while opened:
        inside = opened[-1]
        pattern = _IN_TEMPLATE if inside == "{" else _IN_RAW_STRING if inside.endswith('"""') else _IN_STRING
        match = pattern.search(text, at)
        if match is None:
            return None
        token, at = match[0], match.end()
        if inside == "{":
            if token == "}":
                opened.pop()
            elif token[0] != "'":
                opened.append(token)
        elif token[0] == "$":
            if token.count("$") >= inside.count("$"):
                opened.append("{")
        elif token[0] != "\\":
            opened.pop()
    return at


def _pair_brackets(code: str, pattern: re.Pattern[str]) -> tuple[dict[int, int], bool]:
    """An empty match is a declaration at the left margin, where a broken file gets a fresh start."""
    closers: dict[int, int] = {}
    opened: list[int] = []
    balanced = True
    for match in pattern.finditer(code):
        bracket = match[0]
        if not bracket:
            opened.clear()
        elif bracket not in _OPENER_OF:
            opened.append(match.start())
        elif opened and code[opened[-1]] == _OPENER_OF[bracket]:
            closers[opened.pop()] = match.end()
        else:
            balanced = False
    return closers, balanced and not opened


def _find_annotations(code: str, plain: str, closers: dict[int, int]) -> tuple[list[Note], list[Span]]:
    notes: list[Note] = []
    spans: list[Span] = []
    at = 0
    while match := _ANNOTATION.search(code, at):
        start, at = match.span()
        end = closers.get(at, at) if code[at : at + 1] != "{" else at
        if match[0] == CONTEXT and not _AFTER_CONTEXT.match(code, end):
            continue
        if match[0] != CONTEXT and _ARROW.match(code, end):
            end = at  # in `@Composable() -> Unit` the brackets are the function type's
        arguments = plain[at + 1 : end - 1]
        if match[2] == "":
            notes += [Note(start, name) for name in re.findall(r"[A-Z]\w*", code[at:end])]
        elif match[1] != "file":
            notes.append(Note(start, match[2] or CONTEXT, arguments))
        spans.append(Span(start, end))
        at = end
    return notes, spans
