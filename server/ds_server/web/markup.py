"""A library's Markdown and code as HTML that loads nothing and runs nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.lexers.special import TextLexer
from pygments.util import ClassNotFound

from ds_server.replies.markdown import shortened

MAX_CHARACTERS = 40_000
"""Of one section or one piece of code; the parsers keep no longer a component's source."""
_HIGHLIGHTED_CHARACTERS = 15_000
_HIGHLIGHTED_LINE = 1000
"""Lexers take quadratic time on some long input, which is seldom written by hand."""
_LANGUAGES = "tsx jsx ts js kotlin java groovy swift css scss less html xml json yaml toml bash diff".split()
"""Of several hundred lexers, some are far slower than these."""
_ELSEWHERE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_FOLDER = re.compile(r"(?<=/)")
_JOINT = re.compile(r"(?<=[_(])(?=[\w.])|(?<=\w)(?=\.[^\W\d]|[\[<]\S)")
_HUMP = re.compile(rf"{_JOINT.pattern}|(?<=[a-z]{{2}})(?=[A-Z])")
_FORMATTER = HtmlFormatter(nowrap=True)
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])

Resolve = Callable[[str], str | None]
"""The address here of a link between the library's own files, if it has one."""


def highlighted(code: str, language: str) -> Markup:
    code = shortened(code.strip("\n"), MAX_CHARACTERS)
    is_long = len(code) > _HIGHLIGHTED_CHARACTERS or any(len(line) > _HIGHLIGHTED_LINE for line in code.split("\n"))
    html = highlight(code, _lexer("" if is_long else language), _FORMATTER).rstrip("\n")
    return Markup('<pre class="code" tabindex="0"><code>{}</code></pre>').format(Markup(html))


def prose(text: str, resolve: Resolve = lambda _: None) -> Markup:
    return _html(_MARKDOWN.parse(shortened(text, MAX_CHARACTERS)), resolve)


def inline(text: str) -> Markup:
    return _html(_MARKDOWN.parseInline(shortened(text, MAX_CHARACTERS)), lambda _: None)


def breakable(name: str) -> Markup:
    """A long identifier wraps between its words, a call between its identifiers, and a path at its folders."""
    joints = _FOLDER if "/" in name else _JOINT if "(" in name else _HUMP
    return Markup("<wbr>").join(joints.split(name))


def _html(tokens: Sequence[Token], resolve: Resolve) -> Markup:
    for position, token in enumerate(tokens):
        if token.type == "th_open" and not tokens[position + 1].content:
            token.tag = tokens[position + 2].tag = "td"  # A screen reader would announce it before each cell below.
        if token.type in ("fence", "code_block"):
            token.type, token.content = "html_block", highlighted(token.content, re.split(r"\W", token.info)[0])
        elif token.type in ("heading_open", "heading_close"):
            token.tag, token.attrs = "p", {"class": "subhead"} if token.nesting == 1 else {}
        elif token.type == "table_open":
            token.attrs = {"tabindex": 0}  # It may scroll sideways.
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).removeprefix("text-align:")
        token.children = token.children and list(_inert(token.children, resolve))
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _inert(tokens: Sequence[Token], resolve: Resolve) -> Iterator[Token]:
    """Images give way to their descriptions, and links that lead nowhere from here to their text."""
    targets: list[str | None] = []
    for token in tokens:
        if token.type == "image":
            label = escape(f"Image: {token.content}" if token.content else "Image")
            yield Token("html_inline", "", 0, content=f'<span class="image">{label}</span>')
        elif token.type == "link_open":
            written = str(token.attrs["href"])
            targets.append(target := written if _ELSEWHERE.match(written) else resolve(written))
            if target:
                yield token.copy(attrs={"href": target, "rel": "noreferrer"})
        elif token.type != "link_close" or targets.pop():
            yield token


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer:
    with suppress(ClassNotFound):
        lexer = find_lexer_class_by_name({"kt": "kotlin", "kts": "kotlin"}.get(language, language))
        if any(alias in _LANGUAGES for alias in lexer.aliases):
            return lexer()
    return TextLexer()
