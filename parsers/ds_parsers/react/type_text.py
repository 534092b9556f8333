"""Types as text for a reader."""

import re
from collections.abc import Iterable

from ds_parsers.react.nodes import parts
from ds_parsers.react.types import (
    FALSE,
    NEVER,
    PATTERN,
    TRUE,
    UNDEFINED,
    Array,
    Intersection,
    Keyword,
    Literal,
    Object,
    Prop,
    Site,
    Type,
    Union,
    Unresolved,
    branches,
)

MAX_TYPE_TEXT = 240
"""A longer type is cut; its `values` and `fields` say the rest."""
MAX_SHOWN_DEPTH = 2
"""Levels of unnamed objects and arrays that are spelled out."""
MAX_SHOWN_MEMBERS = 24
"""Members of a union or object that are spelled out; more would be cut anyway."""

_COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|//[^\n]*|'((?:[^'\\\n]|\\.)*)'|("(?:[^"\\\n]|\\.)*")""", re.DOTALL)
_BUNDLERS_SUFFIX = re.compile(r"(?<=\bReact)(?:\$\d+|__default)\b")
_BROKEN_ARGUMENTS = re.compile(r"(?<=<)\n\s*+(?:\| )?|\n[ \t]*+(?=>)")
"""The line breaks that a formatter puts inside `<` and `>`."""
_IMPORT = re.compile(r"""import\(["'][^"']*["']\)\.""")
_NAME = re.compile(r"""(?<![\w$."])[A-Z][\w$]*(?![\w$"])""")
_COMPUTED = re.compile(r"\b(?:keyof|typeof|extends|Exclude|Extract|NonNullable)\b|[\w>)\]]\[[^\]]")
_PLAIN_NAME = re.compile(r"[\w$]+(?:<HTML\w*Element>)?")
_ELEMENT_TYPE = "string | FunctionComponent"
"""What the prelude makes of React's `ElementType`."""
_METHOD = re.compile(r"[^(<]*(.*\))\s*:\s*(.*)")


def tidy(text: str) -> str:
    """Code on one line, without comments and `import("x").`, and with double quotes."""

    def rewrite(found: re.Match[str]) -> str:
        if found[1] is not None:
            return found[0] if '"' in found[1] else f'"{found[1]}"'
        return found[2] or ""

    text = _COMMENT_OR_STRING.sub(rewrite, _BUNDLERS_SUFFIX.sub("", _IMPORT.sub("", text)))
    return (
        " ".join(text.split())
        .replace("( ", "(")
        .replace(", )", ")")
        .replace(" )", ")")
        .replace("; }", " }")
        .removeprefix("| ")
    )


def shortened(text: str) -> str:
    return text if len(text) <= MAX_TYPE_TEXT else text[:MAX_TYPE_TEXT].rstrip() + "…"


def prop_text(prop: Prop) -> str:
    """The type as the library wrote it, unless that is a computation whose result reads better."""
    texts = dict.fromkeys(written(site) for site in prop.annotations)
    useful = [text for text in texts if text not in ("never", "undefined")] or list(texts)
    text = _alternatives(useful)
    type_ = prop.type.get()
    is_literal = all(isinstance(option, Literal) or option == UNDEFINED for option in branches(type_))
    is_indirect = is_literal and ("<" in text or len(useful) > 1)
    if len(useful) > 1 and set(useful) <= {"true", "false", "boolean"}:
        return "boolean"
    if not text or (((is_computed(text) and _reads_well(type_)) or is_indirect) and type_ != NEVER):
        text = show(type_)
    return "ElementType" if text == _ELEMENT_TYPE else shortened(text)


def is_computed(text: str) -> bool:
    return _COMPUTED.search(text) is not None and "=>" not in text


def written(site: Site) -> str:
    text = tidy(_BROKEN_ARGUMENTS.sub("", site.env.text(site.node)))
    if site.node.type == "method_signature" and (method := _METHOD.fullmatch(text)):
        text = f"{method[1]} => {method[2]}"
    if bound := site.env.types:
        text = _NAME.sub(lambda name: _argument(name[0], bound.get(name[0])), text)
    operands = parts(site.node) if site.node.type == "union_type" else []
    if operands and site.env.text(operands[-1]) == "undefined":
        text = text.removesuffix(" | undefined")
        return text[1:-1] if operands[0].type == "parenthesized_type" else text
    return text


def _argument(name: str, type_: Type | None) -> str:
    """A type argument in place of its parameter, where it is short enough to help."""
    if type_ is None or type_ == Keyword("unknown") or not _reads_well(type_):
        return name
    text = show(type_)
    return name if len(text) > MAX_TYPE_TEXT // 4 else text


def _reads_well(type_: Type) -> bool:
    return all(
        isinstance(branch, Keyword | Literal)
        or (isinstance(branch, Object) and (branch.name or _function_site(branch)))
        or (isinstance(branch, Array) and isinstance(branch.item.get(), Keyword))
        or (isinstance(branch, Unresolved) and _PLAIN_NAME.fullmatch(branch.text))
        for branch in branches(type_)
    )


def _alternatives(texts: Iterable[str]) -> str:
    listed = list(dict.fromkeys(texts))
    return " | ".join(f"({text})" if "=>" in text and len(listed) > 1 else text for text in listed)


def show(type_: Type, depth: int = 0) -> str:
    match type_:
        case Keyword():
            return "string" if type_ == PATTERN else type_.name
        case Literal():
            return type_.stands_for or type_.text
        case Unresolved():
            return type_.text
        case Union():
            members = [member for member in type_.members if member != UNDEFINED]
            is_boolean = TRUE in members and FALSE in members
            return _alternatives(
                "boolean" if is_boolean and member in (TRUE, FALSE) else show(member, depth)
                for member in members[:MAX_SHOWN_MEMBERS]
            ) + (" | …" if len(members) > MAX_SHOWN_MEMBERS else "")
        case Intersection():
            return " & ".join(dict.fromkeys(show(member, depth) for member in type_.members))
        case Array():
            item = show(type_.item.get(), depth + 1) if depth < MAX_SHOWN_DEPTH else "unknown"
            return f"({item})[]" if " " in item and not item.startswith("{") else f"{item}[]"
        case Object():
            return type_.name or _show_object(type_, depth)
    return "unknown"


def _function_site(type_: Object) -> Site | None:
    sites = (call.site for call in type_.shape.get().calls)
    return next((site for site in sites if site and site.node.type in ("function_type", "method_signature")), None)


def _show_object(type_: Object, depth: int) -> str:
    shape = type_.shape.get()
    if site := _function_site(type_):
        return written(site)
    if shape.calls or depth >= MAX_SHOWN_DEPTH or not 0 < len(shape.props) <= MAX_SHOWN_MEMBERS:
        return "Function" if shape.calls else "object"
    members = (f"{name}{'?' * prop.optional}: {show(prop.type.get(), depth + 1)}" for name, prop in shape.props.items())
    return f"{{ {'; '.join(members)} }}"
