"""What a declaration's doc comment and `@available` attributes say."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

from ds_parsers.comments import split_code, uncomment
from ds_parsers.swiftui.declarations import Declaration

_BETWEEN = re.compile(rb"|//.*|#if.*|nonisolated\(\w+\)")
"""What may stand between a doc comment and its declaration."""
_PARAMETERS = re.compile(r"\s*[-*+] +parameters?\s*:\s*$", re.IGNORECASE)
_PARAMETER = re.compile(r"\s*[-*+] +parameters? +`?(\w+)`?(?: \w+)?\s*:\s*(.*)", re.IGNORECASE)
_ITEM = re.compile(r"\s*[-*+] +`?(\w+)`?(?: \w+)?\s*:\s*(.*)")
_CALLOUTS = frozenset("returns throws note important warning attention tip seealso remark since precondition".split())
_INDENTED_CODE = re.compile(r"(?:\A|(?<=\n\n))(?: {4}(?! *[-*+] ).*(?:\n+|\Z))+")
_SYMBOL_LINK = re.compile(r"(?<!`)``([^`\n]+)``")
_PICTURE_OR_ANCHOR = re.compile(r"!\[[^\[\]\n]*\]\([^)\n]{0,2000}\)|</?(?:a|img)\b[^<>\n]*>")
_STRING = re.compile(r'"""(.*?)"""|"((?:[^"\\]|\\.)*)"')
_DEPRECATED = re.compile(r"\b(?:deprecated|obsoleted)\b(?!\s*:\s*\d{4})")
_VERSION = re.compile(r"\b([A-Za-z]+OS|macCatalyst)(?: |, ?introduced: ?)([\d.]+)")


@dataclass(frozen=True, slots=True)
class Doc:
    text: str = ""
    parameters: dict[str, str] = field(default_factory=dict)
    code_blocks: tuple[str, ...] = ()


def doc_of(declaration: Declaration) -> Doc:
    comment = _comment_before(declaration)
    if not comment:
        return Doc()
    text, fenced = split_code(uncomment(comment))
    prose, parameters = _split_parameters(text)
    indented = tuple(dedent(block).strip() for block in _INDENTED_CODE.findall(prose))
    prose = _PICTURE_OR_ANCHOR.sub("", _INDENTED_CODE.sub("", prose))
    return Doc(_SYMBOL_LINK.sub(r"`\1`", prose).strip(), parameters, fenced + indented)


def _comment_before(declaration: Declaration) -> str:
    source = declaration.file.syntax.source
    end = declaration.node.start_byte
    lines: list[bytes] = []
    while end > 0:
        start = source.rfind(b"\n", 0, end) + 1
        line = source[start:end].strip()
        if line.startswith(b"///"):
            lines.append(line)
        elif line.endswith(b"*/") and not lines:
            opening = source.rfind(b"/*", 0, end)
            return source[opening:end].decode(errors="replace") if source.startswith(b"/**", opening) else ""
        elif (lines and not line) or not _BETWEEN.fullmatch(line):
            break
        end = start - 1
    return b"\n".join(reversed(lines)).decode(errors="replace")


def _split_parameters(text: str) -> tuple[str, dict[str, str]]:
    prose: list[str] = []
    parameters: dict[str, str] = {}
    listing, current = False, None
    for line in text.split("\n"):
        item = _ITEM.match(line)
        callout = item[1].lower() if item and item[1].lower() in _CALLOUTS else None
        if _PARAMETERS.match(line):
            listing, current = True, None
        elif named := _PARAMETER.match(line) or (item if listing and not (callout and line[0] != " ") else None):
            current = named[1]
            parameters[current] = named[2].strip()
        elif current and line.strip() and not callout:
            parameters[current] = f"{parameters[current]} {line.strip()}".strip()
        else:
            listing, current = listing and not line.strip(), None
            if callout != "returns":
                prose.append(line)
    return "\n".join(prose), parameters


def _availability(declaration: Declaration) -> list[str]:
    """The arguments of its own `@available` attributes, then of its extension's."""
    parent = declaration.parent
    holders = (declaration, parent) if parent and parent.kind == "extension" else (declaration,)
    return [arguments for holder in holders for name, arguments in holder.attributes if name == "available"]


def deprecation(declaration: Declaration) -> str | None:
    for arguments in _availability(declaration):
        if _DEPRECATED.search(_STRING.sub("", arguments)):
            renamed, message = _labelled(arguments, "renamed"), _labelled(arguments, "message")
            return f"{message} Use `{renamed}`.".strip() if renamed else message
    return None


def _labelled(arguments: str, label: str) -> str:
    found = re.search(rf"\b{label}\s*:\s*(?:{_STRING.pattern})", arguments)
    return (found[1] or found[2] or "").replace('\\"', '"').strip() if found else ""


def is_unavailable(declaration: Declaration) -> bool:
    return any(re.match(r"\*\s*,\s*unavailable", arguments) for arguments in _availability(declaration))


def platform_limits(declaration: Declaration) -> list[str]:
    """`iOS 17+` and `!os(tvOS)`, as its availability has them."""
    limits = []
    for arguments in (_STRING.sub("", arguments) for arguments in _availability(declaration)):
        if unavailable := re.match(r"(\w+)\s*,\s*unavailable", arguments):
            limits.append(f"!os({unavailable[1]})")
        elif versions := _VERSION.findall(arguments):
            limits.append(" || ".join(f"{platform} {version}+" for platform, version in versions))
    return limits
