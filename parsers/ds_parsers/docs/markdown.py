"""Markdown and MDX pages, by section."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from ds_parsers.docs.advice import DO, DONT
from ds_parsers.docs.markup import strip_markup
from ds_parsers.model import Section
from ds_parsers.names import folded

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w#\"'-])(.*?\n)??---[ \t]*$", re.DOTALL | re.MULTILINE)
# Read line by line, because site generators accept front matter that a YAML parser rejects.
_FIELD = re.compile(r"^([\w-]+):[ \t]*(?:[>|][+-]?$)?(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_STORYBOOK_TITLE = re.compile(r"""<Meta\s[^<>]*?\btitle=["']([^"']+)""")
_LINK = re.compile(r"\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])")
_EMPHASIS = re.compile(r"\*+|`+|(?<!\w)_+|(?<!_)_++(?!\w)|\{#[\w-]+\}")
_FENCE_FILE = re.compile(r"""\b(?:file|src)\s*=\s*["']?([^\s"'#]+)""")
_DEMO_FILE = re.compile(r"""(?:<code src=|\{\{\s*"demo":\s*)["']([^"']+\.(\w+))["']""")
_HISTORY = re.compile(r"\b(?:migrat|upgrad|breaking change|what.s new)|^(?:before|v?\d+\.\d+)", re.IGNORECASE)
_FOLDER_PAGES = frozenset({"readme", "index", "page", "docs", "doc", "documentation", "usage", "overview"})


@dataclass(frozen=True, slots=True)
class CodeBlock:
    language: str
    code: str
    headings: tuple[str, ...]
    points_at: str = ""
    """The file that holds the code, relative to the page."""


@dataclass(frozen=True, slots=True)
class Page:
    file: str
    title: str
    front_matter: dict[str, str]
    sections: tuple[Section, ...]
    blocks: tuple[CodeBlock, ...]


def split_sections(text: str, file: str) -> list[Section]:
    return list(parse_page(text, file).sections)


def parse_page(text: str, file: str) -> Page:
    front_matter, body = _split_front_matter(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    mdx = file.lower().endswith(".mdx")
    written = body.split("\n")
    cleaned = strip_markup(body, mdx=mdx)
    lines = cleaned.split("\n")
    tokens = _parser(mdx).parse(cleaned)
    headings = [
        (int(token.tag[1]), plain(tokens[index + 1].content), token.map[0], token.map[1])
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]
    fences = {token.map[0]: token for token in tokens if token.type == "fence" and token.map}
    title = _title(front_matter, body, next((name for level, name, *_ in headings[:1] if level == 1), ""), file)

    sections, blocks = [], []
    trail: list[tuple[int, str]] = []
    ends = [*(heading[2] for heading in headings), len(lines)]
    for (level, name, line, start), end in zip([(0, "", 0, 0), *headings], ends, strict=True):
        trail = [above for above in trail if above[0] < level]
        if name and (trail or folded(name) != folded(title)):
            trail.append((level, name))
        path = (title, *(heading for _, heading in trail))
        side: tuple[str, ...] = ()
        for number in range(start, end):
            if (opening := lines[number].lstrip()).startswith((DO, DONT)):
                side = (DONT.rstrip(":"),) if opening.startswith(DONT) else ()
            if (fence := fences.get(number)) and fence.map:
                blocks.append(_code_block(fence.info, fence.content, (*path, *side)))
                if not fence.content.strip():
                    lines[number : fence.map[1]] = [""] * (fence.map[1] - number)
            elif demo := _DEMO_FILE.match(written[number]):
                blocks.append(CodeBlock(demo[2], "", (*path, *side), demo[1]))
        prose = _tidy(lines[start:end]) or ("" if level else front_matter.get("description", ""))
        if any(map(str.isalnum, prose)):
            sections.append(Section(path, prose, file, line + 1))
    return Page(file, title, front_matter, tuple(sections), tuple(blocks))


def plain(markdown: str) -> str:
    """One line of text without links, emphasis and code marks."""
    return " ".join(_EMPHASIS.sub("", _LINK.sub(r"\1", markdown)).split())


def is_history(heading: str) -> bool:
    """Whether what follows is about other versions, and so shows names and props that no longer exist."""
    return _HISTORY.search(heading) is not None


def subject_of(file: str) -> str:
    """What a path says that its page is about: `Button` for `02-Button.docs.mdx` and for `Button/docs/README.md`."""
    names = (re.sub(r"^\d+[-_ ]", "", part.partition(".")[0]) for part in reversed(PurePosixPath(file).parts))
    return next((name for name in names if name and name.lower() not in _FOLDER_PAGES), "")


@cache
def _parser(mdx: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt

    # MDX has no indented code: there, indentation only shows the nesting of tags.
    unused = ["inline", "text_join", "html_block", "reference", *(["code"] if mdx else [])]
    return MarkdownIt("commonmark").disable(unused)


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    match = _FRONT_MATTER.match(text)
    fields = {
        key: " ".join(value.split()).strip("\"'") for key, value in _FIELD.findall((match[1] or "") if match else "")
    }
    return (fields, "\n" * match[0].count("\n") + text[match.end() :]) if match and fields else ({}, text)


def _title(front_matter: dict[str, str], body: str, first_heading: str, file: str) -> str:
    storybook = _STORYBOOK_TITLE.search(body)
    return (
        front_matter.get("title")
        or first_heading
        or front_matter.get("name")
        or front_matter.get("id")
        or (storybook[1].rpartition("/")[2] if storybook else subject_of(file))
        or PurePosixPath(file).stem
    )


def _code_block(info: str, code: str, headings: tuple[str, ...]) -> CodeBlock:
    language = re.split(r"\W", info.strip(), maxsplit=1)[0].lower()
    pointer = None if code.strip() else _FENCE_FILE.search(info)
    return CodeBlock(language, code.strip("\n").rstrip(), headings, pointer[1] if pointer else "")


def _tidy(lines: list[str]) -> str:
    """The lines without the padding of tables and the gaps that markup left."""
    rows = (re.sub(r"( |---)\1+", r"\1", line) if line.startswith("|") else line.rstrip() for line in lines)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(rows)).strip("\n")
