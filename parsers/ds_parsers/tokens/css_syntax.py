"""The variable declarations of CSS and SCSS. The CSS grammar for tree-sitter reads neither Sass nor `@theme`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

MAX_NESTING = 16
"""Theme rules sit within a layer and a media query at most. Anything deeper is passed over."""

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_VERBATIM = rf"""{_STRING}|url\([^()"'\n]*+\)|\#\{{[^{{}}]*+\}}|\\."""
_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)|(?<!:)//[^\n]*+"
_STATEMENT = re.compile(
    rf"(?P<lead>(?:\s++|{_COMMENT})*+)(?P<text>(?:[^{{}};\"'/u#\\]++|{_VERBATIM}|{_COMMENT}|[^{{}};])*+)"
    rf"(?P<end>[{{}};]|\Z)(?:(?<=;)[ \t]*+(?P<note>{_COMMENT}))?"
)
_COMMENTS = re.compile(rf"({_VERBATIM})|{_COMMENT}")
_VARIABLE = re.compile(r"((?:--|\$)(?:[\w-]|\\.|#\{[^{}]*\})+)\s*:(.*)", re.DOTALL)
_FLAGS = re.compile(r"!(?:default|global|important)\b")
_TOOL_COMMENT = re.compile(r"stylelint|prettier|scss-docs|rtl:|fusv|copyright|licen[sc]e|^(?:--|\$)[\w-]+:", re.I)
_BRACKETS = re.compile(rf"{_STRING}|[(),:]")


@dataclass(frozen=True, slots=True)
class Declaration:
    name: str
    value: str
    within: tuple[str, ...]
    """The selectors and at-rules around it, outermost first."""
    comment: str
    line: int
    is_default: bool = False
    """Whether it has Sass's `!default`."""


@dataclass(frozen=True, slots=True)
class Stylesheet:
    declarations: tuple[Declaration, ...]
    has_rules: bool
    """Whether it styles anything, rather than only declaring variables and mixins."""


def parse_stylesheet(text: str) -> Stylesheet:
    declarations = []
    within: list[str] = []
    has_rules = False
    line, counted = 1, 0
    for match in _STATEMENT.finditer(text):
        statement, end = match["text"], match["end"]
        if end == "{":
            within.append(_clean(statement))
        elif statement.startswith(("--", "$")):
            if len(within) <= MAX_NESTING and (variable := _VARIABLE.match(statement)):
                line += text.count("\n", counted, match.start("text"))
                counted = match.start("text")
                value = _clean(_FLAGS.sub("", variable[2]))
                comment = _prose(match["note"] or "") or _prose(_comment_above(match["lead"]))
                is_default = "!default" in variable[2]
                declarations.append(Declaration(variable[1], value, tuple(within), comment, line, is_default))
        elif statement and within and not within[0].startswith(("@mixin", "@function", "@font-face")):
            has_rules = has_rules or not statement.startswith(("@", "color-scheme"))
        if end == "}" and within:
            within.pop()
    return Stylesheet(tuple(declarations), has_rules)


def split_outside_brackets(text: str, separator: str = ",") -> list[str]:
    parts, depth, start = [], 0, 0
    for match in _BRACKETS.finditer(text):
        depth += (match[0] == "(") - (match[0] == ")")
        if match[0] == separator and depth == 0:
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return [*parts, text[start:].strip()]


def calls(text: str, function: str) -> Iterator[tuple[int, int, list[str]]]:
    """The start, end and arguments of each outermost call of a function."""
    start = text.find(f"{function}(")
    while start >= 0:
        depth = 0
        for match in _BRACKETS.finditer(text, start + len(function)):
            depth += (match[0] == "(") - (match[0] == ")")
            if depth == 0:
                break
        if depth:
            return
        yield start, match.end(), split_outside_brackets(text[start + len(function) + 1 : match.start()])
        start = text.find(f"{function}(", match.end())


def _clean(text: str) -> str:
    if "/" in text:
        text = _COMMENTS.sub(lambda match: match[1] or " ", text)
    return " ".join(text.split()).replace("( ", "(").replace(" )", ")")


def _comment_above(lead: str) -> str:
    """A doc comment, or a plain one that is a sentence. A short plain one is the title of a group."""
    comment = lead.rpartition("\n\n")[2].strip()
    return comment if comment.startswith(("/**", "///")) or "@deprecated" in comment or comment.count(" ") > 5 else ""


def _prose(comment: str) -> str:
    if not comment:
        return ""
    text = " ".join(" ".join(line.strip(" \t/*") for line in comment.split("\n")).split())
    return "" if _TOOL_COMMENT.search(text) else text.strip("-= ")
