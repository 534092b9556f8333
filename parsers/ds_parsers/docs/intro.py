"""The sentences with which a page says what a component is for."""

import re
from itertools import takewhile

from ds_parsers.docs.markdown import Page, plain
from ds_parsers.names import folded

MAX_SENTENCES = 3
MAX_INTRO_CHARS = 400
"""Later sentences are left out beyond this; a search result shows the intro whole."""
OPENING_SECTIONS = 2
"""Further down, a page speaks of variants and props."""

_SUMMARY_FIELDS = ("description", "summary", "shortDescription", "subtitle", "excerpt")
_OPENING_HEADINGS = frozenset({"overview", "about", "description", "introduction", "summary", "purpose", "whentouse"})
_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?。])\s+")
_NOT_PURPOSE = re.compile(
    r"\b(?:deprecated|beta|note|examples?|demos?|props?|propert(?:y|ies)|parameters?|attributes?|import(?:ed)?|"
    r"install|following|below|by default|been (?:added|moved|removed|renamed)|see|"
    r"this (?:page|document)|todo)\b|:$|[={}]",
    re.IGNORECASE,
)
_DEFINITION = re.compile(
    r"(?:you can )?use (?:an? |the )?(.{1,50}?) (?:components? )?(?:to|for|when)\b"
    r"|(?:an? |the )?(?:basic )?(.{1,50}?) (?:components? )?(?:(?:is|are) (?:an?|the|used)|can be used|"
    r"(?:allow|let|display|show|provide|help|enable|give|represent|indicate|communicate|present|organize|group|"
    r"contain|render|offer|inform)s?)\b",
    re.IGNORECASE,
)


def intro_of(page: Page, keys: set[str], *, is_subject: bool) -> str:
    """`keys` are the component's folded spellings. A page about something else must name it to describe it."""
    if is_subject and (summary := next(filter(None, map(page.front_matter.get, _SUMMARY_FIELDS)), "")):
        return opening_sentences(summary)
    for index, section in enumerate(page.sections):
        heading = folded(section.headings[-1])
        near_top = is_subject and index < OPENING_SECTIONS
        if not near_top and heading not in keys:
            continue
        opens = len(section.headings) == 1 or heading in _OPENING_HEADINGS or (heading in keys and not is_subject)
        for number, paragraph in enumerate(_paragraphs(section.text)):
            sentences = list(takewhile(lambda text: not _NOT_PURPOSE.search(text), _SENTENCE_END.split(paragraph)))
            if sentences and ((opens and number == 0) or _defines(paragraph, keys)):
                return _shorten(sentences)
    return ""


def opening_sentences(markdown: str) -> str:
    """The start of a text that is known to be a description."""
    return _shorten(_SENTENCE_END.split(plain(markdown.strip().partition("\n\n")[0])))


def _defines(paragraph: str, keys: set[str]) -> bool:
    match = _DEFINITION.match(paragraph)
    subject = folded(match[1] or match[2]) if match else ""
    return not keys.isdisjoint((subject, subject.removesuffix("s"), subject.removesuffix("es")))


def _paragraphs(markdown: str) -> list[str]:
    """The running prose: no lists, tables, rows of links or stray labels."""
    blocks = (block.strip().removeprefix("> ") for block in _FENCED.sub("", markdown).split("\n\n"))
    prose = (
        re.split(r"\n\s*(?:[-*+|]|\d+\.) ", block)[0]
        for block in blocks
        if not re.match(r"[-*+] |[|\[@]|\d+\. ", block)
    )
    return [text for text in map(plain, prose) if text.count(" ") >= 3 or text.endswith("。")]


def _shorten(sentences: list[str]) -> str:
    kept = sentences[:MAX_SENTENCES]
    while len(kept) > 1 and len(" ".join(kept)) > MAX_INTRO_CHARS:
        kept.pop()
    return " ".join(kept)
