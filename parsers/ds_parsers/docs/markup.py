"""Takes MDX and HTML noise out of Markdown. Code is left alone and every line keeps its number."""

import re

from ds_parsers.docs.advice import advice_in_directive, advice_in_tag, is_pair, label_of

MAX_MARKUP_CHARS = 20_000
"""A tag or an export that is still open after this much text was never one."""
MAX_UNCLOSED = 20
"""Each unclosed tag costs a scan, so after this many the rest of the page is left as it is."""

_FORMATTING = frozenset(
    "a b br center code details div em font h1 h2 h3 h4 h5 h6 hr i iframe img kbd li ol p picture small source span "
    "strong sub summary sup table tbody td th thead tr ul video".split()
)
_NEXT = re.compile(
    r"""(?P<code>^[ \t>]*(?:[-*] |\d+\. )?(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*
            (?:\n(?![ \t>]*(?P=fence)[`~]*[ \t]*$).*)*+(?:\n.*)?
        | `(?:`[^\n]{1,500}?``|[^`\n]+`))
    | (?P<module>^(?:import\ (?:[{*'"]|type\ |[\w$]+(?:,|\ from\ ))
        | export\ (?:const|let|function|default|async|\{|\*)))
    | (?P<drop><!--(?s:.*?)(?:-->|\Z) | \{/\*(?s:.*?)(?:\*/\}|\Z)
        | <(?P<raw>style|script)\b[^<>\n]*>$(?s:.*?)(?:</(?P=raw)>|\Z)
        | \[!\[[^\[\]\n]*\]\([^()\n]*\)\]\([^()\n]*\) | !\[[^\[\]\n]*\]\([^()\n]*\)
        | ^\{\{.*\}\}$ | (?P<directive>^:::.*))
    | ^[ \t]*\#{2,6}\ (?P<side>(?i:do|don.?t|do\ not|caution)s?):?[ \t]*$
    | ^<h(?P<level>[1-6])\b[^<>\n]*>(?P<heading>[^<>\n]+)</h[1-6]>
    | </?(?P<tag>[A-Za-z][\w.-]*(?=[\s/>])|(?=>))""",
    re.MULTILINE | re.VERBOSE,
)
_PUNCTUATION = re.compile(r""""[^"\n]*"|'[^'\n]*'|`[^`]*`|[\[\]{}()>\n]""")


def strip_markup(text: str, *, mdx: bool) -> str:
    kept: list[str] = []
    position = unclosed = 0
    tag_end = -1
    in_pair = False
    while unclosed < MAX_UNCLOSED and (match := _NEXT.search(text, position)):
        start, end = match.span()
        kept.append(text[position:start])
        dropped = match["drop"] is not None
        tag = match["tag"]
        advice = advice_in_directive(match["directive"]) if match["directive"] else ""
        if match["module"] or (tag is not None and (mdx or _is_markup(text, start, tag, tag_end))):
            closed = _end_of(text, start, "\n" if match["module"] else ">")
            unclosed += closed is None
            dropped = closed is not None
            tag_end = end = closed or end
        if tag and dropped:
            opens = not text.startswith("</", start)
            advice = advice_in_tag(tag, text[start:end]) if opens else ""
            in_pair = opens and not text.endswith("/>", start, end) if is_pair(tag) else in_pair
        elif match["side"] and in_pair:
            # As a heading, "Don't" would also stand over the text that follows the pair.
            advice = label_of(match["side"])
        if advice:
            gap = " " if start and not text[start - 1].isspace() else ""
            kept.append(f"{gap}{advice} " + "\n" * text.count("\n", start, end))
        elif match["heading"]:
            kept.append(f"{'#' * int(match['level'])} {match['heading']}")
        else:
            kept.append("\n" * text.count("\n", start, end) if dropped else text[start:end])
        position = end
    return "".join(kept) + text[position:]


def _is_markup(text: str, start: int, tag: str, previous_end: int) -> bool:
    """In plain Markdown, `<Button>` within a sentence or in indented code is something that the author says."""
    return tag in _FORMATTING or start in (0, previous_end) or text[start - 1] == "\n"


def _end_of(text: str, start: int, closer: str) -> int | None:
    """The offset after the first `closer` outside brackets and strings."""
    depth = 0
    for match in _PUNCTUATION.finditer(text, start, start + MAX_MARKUP_CHARS):
        mark = match[0]
        if mark == closer and depth <= 0:
            return match.end()
        depth += (mark in ("(", "[", "{")) - (mark in (")", "]", "}"))
    return len(text) if closer == "\n" and depth <= 0 and len(text) - start <= MAX_MARKUP_CHARS else None
