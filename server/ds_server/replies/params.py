"""A component's signatures as Markdown, at a chosen level of detail."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ds_indexer.prose import opening
from ds_parsers.model import Param, Signature
from ds_parsers.names import folded
from ds_parsers.usage import SOME_HTML
from ds_server.replies.markdown import code, deprecation, lines, shortened, some


@dataclass(frozen=True, slots=True)
class Detail:
    doc: int
    """Characters of an optional parameter's doc."""
    type: int
    values: int
    depth: int
    """Levels of fields."""
    inherited: bool = False
    names_types: bool = False
    """Whether a type that is only literals keeps its name, which a caller seldom has to type."""
    listed: int | None = None
    """If set, optional parameters beyond this many share a line with the others of their type."""


EVERYTHING = Detail(doc=2000, type=2000, values=1000, depth=3, inherited=True, names_types=True)
LEVELS = (
    Detail(160, 160, 24, 2, names_types=True),
    Detail(80, 100, 16, 2),
    Detail(50, 80, 12, 1),
    Detail(0, 70, 12, 1),
    Detail(0, 48, 8, 1, listed=6),
)
"""Fullest first."""
_REQUIRED_DOC = 100
_REQUIRED_TYPE = 240
"""No call can be written without these types, so they are not cut to save room."""
_FOLDED_NAMES = 12
_ALIKE = 4
_SPARE_VALUES = 2
"""So few more than the limit cost no more than saying that they were left out."""
_LITERAL = re.compile(r'".*"|-?[\d.]+|true|false')
_DEPRECATED_VALUES = re.compile(r"Deprecated values: .*")
"""The note that a parser adds to a doc. It stays when the doc is cut, since the values are still listed."""
_CENTRAL = re.compile(r"on(?:Value|Checked|Open|Selection)?Change|onSelect|onUpdate|onSubmit|value|label|children")
_ROUTINE = re.compile(r"aria-.*|data-.*|.*[cC]lassName|.*[sS]tyle|id|role|tabIndex|on(?:Blur|Focus|(?:Key|Mouse)\w+)")


@dataclass(frozen=True, slots=True)
class ParamWriter:
    """Says each parameter, and the fields of each type, once per component."""

    detail: Detail
    meanings: Mapping[str, str]
    _seen: set[Param] = field(default_factory=set)
    _opened: set[tuple[Param, ...]] = field(default_factory=set)

    def signature(self, signature: Signature, title: str) -> str:
        shown = [param for param in signature.params if self.detail.inherited or not is_folded(param)]
        outdated = [p for p in shown if p.deprecated is not None and not (p.required or self.detail.doc)]
        shown = [param for param in shown if param not in outdated]
        packed = self._packable(shown)
        notes = [
            f"on {code(signature.receiver)}" if signature.receiver else "",
            f"only with {code(signature.condition)}" if signature.condition else "",
        ]
        heading = ", ".join(filter(None, (title, *notes)))
        unresolved = ", ".join(code(shortened(name, self.detail.type)) for name in signature.also_takes)
        return lines(
            " ".join(filter(None, (f"{heading}:", self._doc(signature.doc), deprecation(signature.deprecated)))),
            *(line for param in shown if param not in packed for line in self._param(param, 0)),
            *self._packed(packed),
            f"- deprecated: {', '.join(param.name for param in outdated)}" if outdated else "",
            "- none" if not signature.params and not unresolved else "",
            "" if self.detail.inherited else _folded([param for param in signature.params if is_folded(param)]),
            self._attributes(signature),
            f"Also takes the props of {unresolved}, which are not listed." if unresolved else "",
        )

    def _attributes(self, signature: Signature) -> str:
        if not signature.element:
            return ""
        omitted = some([code(name) for name in signature.omitted], self.detail.values)
        exceptions = f", except {omitted}" if signature.omitted else ""
        attributes = (
            "HTML attributes" if signature.element == SOME_HTML else f"the attributes of `<{signature.element}>`"
        )
        return f"Also takes {attributes}{exceptions}."

    def _packable(self, params: Sequence[Param]) -> list[Param]:
        plain = [p for p in params if not (p.required or p.closed or p.fields or p.deprecated is not None)]
        plain.sort(key=lambda param: (not _CENTRAL.fullmatch(param.name), bool(_ROUTINE.fullmatch(param.name))))
        return [] if self.detail.listed is None else plain[self.detail.listed :]

    def _packed(self, params: Sequence[Param]) -> list[str]:
        names: dict[str, list[str]] = {}
        for param in params:
            names.setdefault(param.type if len(param.type) <= self.detail.type // 2 else "", []).append(param.name)
        others = names.pop("", [])
        typed = [f"- {', '.join(group)}: {code(kind)}" for kind, group in names.items()]
        return [*typed, f"- with longer types: {', '.join(others)}"] if others else typed

    def _param(self, param: Param, depth: int) -> list[str]:
        label = f"_ {param.name}" if param.unlabeled else param.name
        default = f" = {shortened(param.default, self.detail.type)}" if param.default is not None else ""
        type_, values = self._type(param, depth)
        declaration = code(f"{label}: {type_}{default}")
        line = f"{'  ' * depth}- {declaration}{' **required**' if param.required else ''}"
        if not depth and param in self._seen:
            return [line]
        if not depth:
            self._seen.add(param)
        meaning = param.doc or ("" if depth else self.meanings.get(param.name, ""))
        doc = self._doc(meaning, _REQUIRED_DOC if param.required else 0)
        warning = _DEPRECATED_VALUES.search(meaning) if param.values else None
        words = (
            line,
            "(settable)" if param.settable else "",
            f"{'One of' if param.closed else 'Such as'} {code(values)}." if values else "",
            deprecation(param.deprecated and opening(param.deprecated, max(self.detail.doc, _REQUIRED_DOC))),
            doc,
            opening(warning[0], _REQUIRED_DOC) if warning and not _DEPRECATED_VALUES.search(doc) else "",
        )
        return [" ".join(filter(None, words)), *self._fields(param, depth)]

    def _type(self, param: Param, depth: int) -> tuple[str, str]:
        """The type, and the values that it does not spell out."""
        param = replace(param, values=_without_enum_twins(param.values)) if param.values else param
        is_needed = not depth and (param.required or _CENTRAL.fullmatch(param.name)) and not param.fields
        limit = max(self.detail.type, _REQUIRED_TYPE if is_needed and not param.values else 0)
        if not param.values or (len(param.type) <= limit and all(_is_in(param.type, value) for value in param.values)):
            return shortened(param.type, limit), ""
        shown = self.detail.values + _SPARE_VALUES * (len(param.values) <= self.detail.values + _SPARE_VALUES)
        values = some(list(param.values), shown, " | ")
        is_named = self.detail.names_types and not param.type.startswith(param.values[0])
        if param.closed and not is_named and all(map(_LITERAL.fullmatch, param.values)):
            return values + " | null" * param.nullable, ""
        return shortened(param.type, limit), values

    def _fields(self, param: Param, depth: int) -> list[str]:
        if not param.fields or depth >= self.detail.depth:
            return []
        if param.fields in self._opened:
            return [f"{'  ' * (depth + 1)}- fields as above"]
        self._opened.add(param.fields)
        return [line for inner in self._grouped(param.fields) for line in self._param(inner, depth + 1)]

    def _grouped(self, fields: Sequence[Param]) -> list[Param]:
        """Optional fields that differ only in name share a line, as the sides of a margin and breakpoints do."""
        groups: dict[Param, list[Param]] = {}
        for each in fields:
            alike = replace(each, name="", doc=self._doc(each.doc))
            groups.setdefault(each if each.required or each.unlabeled else alike, []).append(each)
        return [
            each
            for group in groups.values()
            for each in (group if len(group) < _ALIKE else [replace(group[0], name=", ".join(p.name for p in group))])
        ]

    def _doc(self, doc: str, at_least: int = 0) -> str:
        limit = max(self.detail.doc, at_least)
        return opening(doc, limit) if limit else ""


def _without_enum_twins(values: tuple[str, ...]) -> tuple[str, ...]:
    """`Tone.calm` adds nothing to `"calm"`, which needs no import."""
    strings = {folded(value) for value in values if value.startswith('"')}
    if not strings:
        return values
    return tuple(v for v in values if _LITERAL.fullmatch(v) or folded(v.rpartition(".")[2]) not in strings)


def _is_in(type_: str, value: str) -> bool:
    return value in type_ or (value in ("true", "false") and "boolean" in type_)


def is_folded(param: Param) -> bool:
    """Shared props, and those that a double underscore marks as the library's own business."""
    return not param.required and (param.inherited_from is not None or param.name.startswith("__"))


def _folded(params: Sequence[Param]) -> str:
    if not (params := [param for param in params if param.inherited_from]):
        return ""
    bases = some(list(dict.fromkeys(param.inherited_from or "" for param in params)), 3)
    return f"Shared props from {bases}: {some([param.name for param in params], _FOLDED_NAMES)}."
