"""Lifts Code Connect snippets out of exported code. They may be Swift or Kotlin, which no TSX grammar reads."""

import json
import re
from textwrap import dedent

SNIPPET_TAG = "CodeConnectSnippet"

_VALUE = r"""(?:"[^"]*"|'[^']*'|\{`[^`]*`\}|\{[^{}<]*\})"""
_WRAPPER = re.compile(rf"<{SNIPPET_TAG}(?:\s+[\w-]+={_VALUE})*+\s*>|</{SNIPPET_TAG}>")
_ARTEFACT = re.compile(r"""\{" "\}|\{/\*[^*]*\*/\}|^[ \t]*//.*""", re.MULTILINE)
_SYMBOL = re.compile(r"<SFSymbol>\s*\{([^{}<]*)\}\s*</SFSymbol>")
"""A system glyph in a text, written in Swift. It is kept as that text."""
_USED_NAME = re.compile(r"<([A-Z][\w.]*)|(?<![\w.])([A-Z][\w.]*+) ?[({]")


def names_in(snippet: str) -> list[str]:
    """Of its elements and calls, the outermost first."""
    return list(dict.fromkeys(element or call for element, call in _USED_NAME.findall(snippet)))


def lift_snippets(code: str) -> tuple[str, list[str]]:
    """The code with each snippet replaced by its position in the list."""
    code = _SYMBOL.sub(lambda symbol: f"{{{json.dumps(symbol[1])}}}", code)
    kept: list[str] = []
    snippets: list[str] = []
    position = depth = 0
    for tag in _WRAPPER.finditer(code):
        is_closing = tag[0].startswith("</")
        if not is_closing and depth == 0:
            kept.append(code[position : tag.end()])
            position = tag.end()
        elif is_closing and depth == 1:
            kept.append(str(len(snippets)))
            snippets.append(_tidy(code[position : tag.start()]))
            position = tag.start()
        depth = max(0, depth + (-1 if is_closing else 1))
    return "".join([*kept, code[position:]]), snippets


def _tidy(snippet: str) -> str:
    bare = _ARTEFACT.sub(" ", _WRAPPER.sub("", snippet))
    return dedent("\n".join(line.rstrip() for line in bare.split("\n") if line.strip())).strip()
