"""Reads the code that Code Connect shows for an instance, in any language."""

import re

_NOT_CODE = re.compile(r"^[ \t]*(?://|import\b|@\w).*$|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|<!--.*", re.MULTILINE)
_ELEMENT = re.compile(r"<([A-Z][\w.]*|[a-z]\w*-[\w-]+)")
_CALL = re.compile(r"^[ \t]*([A-Z][\w.]*+)[ \t]*(?:[(<{]|$)", re.MULTILINE)
_MARK = re.compile(r"=>|[(){}>]")
_STRUCTURE = re.compile(r"Box|Row|Column|[HVZ]Stack|Group|(?:React\.)?Fragment|\w*(?:Theme|Provider)")


def is_structure(name: str) -> bool:
    """Whether an example has this only to hold the component."""
    return _STRUCTURE.fullmatch(name) is not None


def snippet_component(snippet: str) -> str:
    """The outermost element or call that is not mere structure: `Button`, `Tabs.Tab`, `acme-button`."""
    found = _outermost(_NOT_CODE.sub("", snippet))
    return found[1] if found else ""


def snippet_arguments(snippet: str) -> str:
    """The text of that element's attributes or of that call's arguments, without nested calls and lambdas."""
    code = _NOT_CODE.sub("", snippet)
    found = _outermost(code)
    if found is None:
        return ""
    is_element = found[0].startswith("<")
    pieces, depth, at = [], 0, found.end()
    for mark in _MARK.finditer(code, at):
        # An attribute's value stands in one pair of braces.
        if depth <= is_element:
            pieces.append(code[at : mark.end()])
        at = mark.end()
        depth += (mark[0] in "({") - (mark[0] in ")}")
        if depth < 0 or (is_element and not depth and mark[0] == ">"):
            break
    return "".join(pieces)


def _outermost(code: str) -> re.Match[str] | None:
    is_markup = code.lstrip().startswith("<") or not _CALL.search(code)
    found = list((_ELEMENT if is_markup else _CALL).finditer(code))
    return next((each for each in found if not is_structure(each[1])), found[0] if found else None)
