"""Cuts a Kotlin file into declarations by its brackets and keywords, then reads each one alone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

from ds_parsers.compose.declarations import Declaration, File, Kind
from ds_parsers.compose.headers import read_header
from ds_parsers.compose.lexer import Source, Span, lex

MAX_NESTING = 16
"""Classes within classes; real token objects reach five."""

_MODIFIERS = (
    "public|private|protected|internal|expect|actual|final|open|abstract|sealed|const|external|override|lateinit"
    "|tailrec|suspend|inner|enum|annotation|companion|inline|value|infix|operator|data"
)
_OPENER = r"[({\[]"
_START = re.compile(
    rf"{_OPENER}|(?:^|(?<=[;{{}}]))[ \t]*+(?P<modifiers>(?:(?:{_MODIFIERS})\s++){{0,8}})"
    r"(?:fun\s+(?=interface\b))?(?P<keyword>fun\b(?!\s*\()|(?:va[lr]|class|interface|object|typealias)\b"
    r"|init(?=\s*\{)|constructor(?=\s*\())",
    re.MULTILINE,
)
_ANONYMOUS = re.compile(r"\s*(?:[:{;}]|$)")
_HEADER_END = re.compile(rf"{_OPENER}|[=;]")
_PROPERTY_PART = re.compile(
    rf"{_OPENER}|;|(?<![=!<])=(?!=)|\bby\b"
    rf"|(?<![\w.])(?:(?:{_MODIFIERS})\s+)?(?:get(?=\s*\(\s*\)|[ \t]*$)|set(?=\s*\(|[ \t]*$))",
    re.MULTILINE,
)
_ENTRY_PART = re.compile(rf"{_OPENER}|;|\w+")
PACKAGE = re.compile(r"^[ \t]*package[ \t]+([\w.`]+)", re.MULTILINE)
IMPORT = re.compile(r"(?:^|;)[ \t]*import[ \t]+([\w.`]+)(\*)?(?:[ \t]+as[ \t]+(\w+))?", re.MULTILINE)
_ALIAS = re.compile(r"\s*(\w+)[^=]*=(.*)", re.DOTALL)

Report = Callable[[str], None]


def read_file(path: Path, text: str, report: Report) -> File:
    source = lex(text)
    if source.unclosed is not None:
        report(f"has a comment or string at line {source.line(source.unclosed)} that never ends; the rest is not read")
    starts = _starts(source, Span(0, len(text)))
    preamble = source.plain[: starts[0].start()] if starts else source.plain
    package = PACKAGE.search(preamble)
    imports = IMPORT.findall(preamble)
    file = File(
        path=path,
        source=source,
        package=package[1] if package else "",
        imports={alias or name.rpartition(".")[2]: name for name, star, alias in imports if not star},
        wildcards=tuple(name.rstrip(".") for name, star, _ in imports if star),
    )
    file.declarations.extend(_declarations(file, None, starts, len(text), report))
    _report_lost_composables(source, starts, report)
    return file


def _starts(source: Source, span: Span) -> list[re.Match[str]]:
    starts: list[re.Match[str]] = []
    class_is_bare = False
    broken_margin = None
    for match in source.outermost(_START, span):
        keyword = match["keyword"]
        if keyword is None:
            class_is_bare = False
            if match.start() not in source.closers and starts:
                broken_margin = _margin(source, starts[-1])
        elif broken_margin is not None and _margin(source, match) > broken_margin:
            continue  # a local of the declaration whose bracket never closes
        elif not (keyword == "constructor" and class_is_bare) and not _is_object_expression(source, match):
            starts.append(match)
            class_is_bare, broken_margin = keyword == "class", None
    return starts


def _margin(source: Source, start: re.Match[str]) -> int:
    line = source.text[start.start() : start.end()]
    return len(line) - len(line.lstrip())


def _is_object_expression(source: Source, start: re.Match[str]) -> bool:
    is_object = start["keyword"] == "object" and "companion" not in start["modifiers"]
    return is_object and _ANONYMOUS.match(source.code, start.end()) is not None


def _declarations(
    file: File, owner: Declaration | None, starts: list[re.Match[str]], end: int, report: Report
) -> Iterator[Declaration]:
    source = file.source
    limits = [*(start.start() for start in starts), end][1:]
    for start, limit in zip(starts, limits, strict=True):
        keyword = start["keyword"]
        if keyword == "init":
            continue
        span = Span(start.start("modifiers"), source.code_before(limit))
        draft = Declaration(
            kind=cast(Kind, "val" if keyword == "var" else keyword),
            name="",
            file=file,
            owner=owner,
            span=span,
            modifiers=frozenset([*start["modifiers"].split(), keyword]),
            notes=tuple(source.notes_on(span.start, start.end())),
        )
        declaration = _read(draft, Span(start.end(), span.end))
        if declaration is None:
            if "private" not in draft.modifiers:
                opening = source.text[span.start : span.end].partition("\n")[0][:60]
                report(f"has a declaration at line {draft.line} that cannot be parsed: {opening}")
            continue
        if declaration.kind in ("class", "interface", "object") and declaration.body:
            _read_members(declaration, declaration.body, report)
        yield declaration


def _read(draft: Declaration, rest: Span) -> Declaration | None:
    source = draft.file.source
    if draft.kind == "typealias":
        alias = _ALIAS.match(source.plain, rest.start, rest.end)
        return replace(draft, name=alias[1], type=source.one_line(Span(*alias.span(2)))) if alias else None
    if draft.kind == "constructor":
        opening = source.code.index("(", rest.start)
        return read_header(replace(draft, name="constructor"), Span(rest.start, source.closers.get(opening, rest.end)))
    if draft.kind == "object" and _ANONYMOUS.match(source.code, rest.start, rest.end):
        draft = replace(draft, name="Companion")
    header_end, body, has_block = (_property_parts if draft.kind == "val" else _parts)(source, rest)
    return read_header(replace(draft, body=body, has_block=has_block), Span(rest.start, header_end))


def _parts(source: Source, rest: Span) -> tuple[int, Span | None, bool]:
    """Where the header ends, the body, and whether that is a block."""
    for match in source.outermost(_HEADER_END, rest):
        at = match.start()
        if match[0] == "{":
            return at, Span(at, source.closers.get(at, rest.end)), True
        if match[0] in "=;":
            return at, Span(at + 1, rest.end) if match[0] == "=" else None, False
    return rest.end, None, False


def _property_parts(source: Source, rest: Span) -> tuple[int, Span | None, bool]:
    marks = [match for match in source.outermost(_PROPERTY_PART, rest) if match[0] not in "({["]
    if not marks:
        return rest.end, None, False
    first = marks[0]
    end = next((mark.start() for mark in marks[1:] if mark[0] not in ("=", "by")), rest.end)
    if first[0] in ("=", "by"):
        return first.start(), Span(first.end(), end), False
    _, body, has_block = _parts(source, Span(first.end(), end)) if first[0].endswith("get") else (0, None, False)
    return first.start(), body, has_block


def _read_members(owner: Declaration, body: Span, report: Report) -> None:
    source = owner.file.source
    if len(owner.lineage) > MAX_NESTING:
        report(f"has classes nested more than {MAX_NESTING} deep at line {owner.line}; their members are not read")
        return
    inside = Span(body.start + 1, body.end - 1 if body.start in source.closers else body.end)
    starts = _starts(source, inside)
    if "enum" in owner.modifiers:
        owner.members.extend(_entries(owner, Span(inside.start, starts[0].start() if starts else inside.end)))
    owner.members.extend(_declarations(owner.file, owner, starts, inside.end, report))


def _entries(enum: Declaration, span: Span) -> Iterator[Declaration]:
    source = enum.file.source
    for match in source.outermost(_ENTRY_PART, span):
        start, end = match.span()
        if match[0] == ";":
            return
        if match[0] not in "({[":
            arguments = (
                Span(end, source.closers[end]) if source.code[end : end + 1] == "(" and end in source.closers else None
            )
            notes = tuple(source.notes_on(start, start))
            yield Declaration(
                "entry", source.text[start:end], enum.file, enum, Span(start, end), notes=notes, body=arguments
            )


def _report_lost_composables(source: Source, starts: list[re.Match[str]], report: Report) -> None:
    """Stray text can hide a declaration's start, so each `@Composable` at the left margin must belong to one."""
    claimed = {note.start for start in starts for note in source.notes_on(start.start(), start.end())}
    for note in source.notes:
        if note.name == "Composable" and note.start not in claimed and source.text[note.start - 1 : note.start] in "\n":
            report(f"has a @Composable at line {source.line(note.start)} whose declaration cannot be found")
