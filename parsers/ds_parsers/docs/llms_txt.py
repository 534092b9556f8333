"""A docs site's llms.txt: a title, a summary and groups of links."""

import re
from dataclasses import dataclass
from urllib.parse import urljoin

_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_LINK = re.compile(
    r"""(?:[-*+]|\d+[.)])\s+\**\[((?:[^\[\]]|\[[^\[\]]*\])+)\]"""
    r"""\(\s*<?((?:[^\s()<>]|\([^\s()]*\))+)>?(?:\s+"[^"]*")?\s*\)\**[\s:–—-]*(.*)"""
)


@dataclass(frozen=True, slots=True)
class Link:
    title: str
    url: str
    notes: str = ""
    group: str = ""
    """The nearest heading above it."""
    optional: bool = False


@dataclass(frozen=True, slots=True)
class LlmsTxt:
    title: str = ""
    summary: str = ""
    links: tuple[Link, ...] = ()


def parse_llms_txt(text: str, base_url: str) -> LlmsTxt:
    """Links are made absolute against `base_url`, the file's own address. They may lead to any site."""
    title = group = ""
    optional = fenced = False
    summary: list[str] = []
    links: dict[str, Link] = {}
    for line in map(str.strip, text.removeprefix("\ufeff").splitlines()):
        fenced ^= line.startswith("```")
        if fenced:
            continue
        if heading := _HEADING.match(line):
            level, name = len(heading[1]), heading[2].rstrip("# ")
            if level == 1 and not title:
                title = name
            else:
                group = name
                optional = name.lower() == "optional" or (optional and level > 2)
        elif line.startswith(">") and not group and not links:
            summary.append(line.lstrip("> "))
        elif (link := _LINK.match(line)) and (url := _absolute(link[2], base_url)):
            links.setdefault(url, Link(link[1].strip(), url, link[3], group, optional))
    return LlmsTxt(title, " ".join(filter(None, summary)), tuple(links.values()))


def _absolute(url: str, base_url: str) -> str | None:
    try:
        return urljoin(base_url, url)
    except ValueError:
        return None
