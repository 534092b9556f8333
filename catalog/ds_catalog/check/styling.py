"""Checks what code styles and builds by hand: variables, raw values, the platform's controls and leftovers."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from ds_catalog.check import advice
from ds_catalog.check.api import Api, has, listed
from ds_catalog.check.findings import Finding
from ds_catalog.token_values import Raw, parse_raw
from ds_indexer.errors import nearest
from ds_indexer.lexicon import patterns
from ds_parsers.model import DEFAULT_MODE, Component, Token, TokenCategory
from ds_parsers.names import folded, words
from ds_parsers.token_category import categorize
from ds_parsers.usage import Mention, Usage

_SHOWN_TOKENS = 3
_USUAL_MODES = (DEFAULT_MODE, "light")
_FONT_SIZE = re.compile(r"(?:^|fontSize: )([\d.]+(?:px|rem|sp|pt))\b")
_NOT_SIZES = frozenset({"line", "leading", "spacing", "tracking"})
_CONTROL_GROUPS = ("actions", "inputs", "selection", "feedback", "overlays")
_OTHER_CONTROLS = ("table", "divider", "tabs")
"""Headings, lists and landmarks are as often meant to be plain."""


def check_styling(api: Api, usage: Usage, elsewhere: Collection[str]) -> Iterator[Finding]:
    for variable in usage.variables:
        if variable.text not in usage.declared and variable.text not in elsewhere:
            yield from _variable(api, variable)
    tokens_with, counterpart = cache(_tokens_with), cache(_counterpart)
    for raw in usage.raw_values:
        if tokens := tokens_with(api, raw.category, raw.value):
            fix = f"use {advice.quoted((token.expression for token in tokens), ' or ')}"
            yield Finding("warning", "raw-value", raw.line, f"{raw.text} is the value of a token", fix)
    maybe_ours = {each.path[0] for each in usage.references if each.module is None and each.path[0] in api.homes}
    for primitive in (each for each in usage.primitives if each.text not in maybe_ours):
        if component := counterpart(api, primitive.text):
            written = primitive.text.replace("type:", "input type=")
            message = f"{api.title} has its own component for the platform's `{written}`"
            yield Finding("warning", "raw-primitive", primitive.line, message, advice.use(component))
    for leftover in usage.leftovers:
        yield Finding("warning", "figma-leftover", leftover.line, f"`{leftover.text}` is left from Figma", "remove it")


def _variable(api: Api, variable: Mention) -> Iterator[Finding]:
    name, line = variable.text, variable.line
    namespace = next((each for each in api.variables if name.startswith(each.key)), None)
    if (token := api.tokens.get(name)) and token.deprecated is not None:
        fix = advice.replacement(token.deprecated, "find another with getTheme")
        yield Finding("warning", "deprecated", line, f"{name} is deprecated", fix)
    if namespace is None or name in namespace.members:
        return
    choices = [each for each in listed(namespace) if each in api.tokens]
    fix = advice.instead(name, choices, "find one with getTheme")
    finding = Finding("error", "unknown-token", line, f"{api.title} has no {name}", fix, name)
    if namespace.extent == "closed":
        yield finding.doubted("the app's theme adds it") if has(namespace, name) else finding
    elif nearest(name, choices, cutoff=advice.SURE_SLIP):
        yield finding.doubted("the app declares it")


def _tokens_with(api: Api, category: TokenCategory, value: str) -> list[Token]:
    """Those that name a purpose come before the palette that they draw on."""
    raw = parse_raw(value)
    if raw is None or not any(raw.point):
        return []
    rows = api.project.tokens.rows
    if category == "typography":
        equal = [token for token in rows if token.category == category and _font_size(token) == raw]
    else:
        equal = [
            rows[row] for row, distance in api.project.raw_values.distances(raw, _USUAL_MODES).items() if not distance
        ]
    fitting = [token for token in equal if token.category == category and token.deprecated is None]
    fitting = [token for token in fitting if not _is_one_components(api, token)]
    fitting.sort(key=lambda token: (token.alias_of is None and len(token.values) == 1, len(token.expression)))
    return fitting[:_SHOWN_TOKENS]


def _is_one_components(api: Api, token: Token) -> bool:
    """True of `BadgeDefaults.padding`, but not of `Space.small` where there is a `Space` view too."""
    first = "".join(words(token.name)[:1])
    return first.title() in api.project.by_name and categorize(first, ()) == "other"


def _font_size(token: Token) -> Raw | None:
    """Of a size token, or of a whole text style."""
    value = next((token.values[mode] for mode in _USUAL_MODES if mode in token.values), "")
    if not _NOT_SIZES.isdisjoint(words(token.name)):
        return None
    found = _FONT_SIZE.search(value)
    return parse_raw(found[1] if found else value)


def _counterpart(api: Api, primitive: str) -> Component | None:
    having = (pattern for pattern in patterns().values() if primitive in pattern.primitives)
    ids = [pattern.id for pattern in having if pattern.group in _CONTROL_GROUPS or pattern.id in _OTHER_CONTROLS]
    if ids or primitive[:1].isupper():
        for entry in advice.offered(api):
            if folded(entry.plain_name) == folded(primitive):
                return entry.component
    general = [kind for each in ids if (kind := patterns()[each].kind_of)]
    if exact := advice.for_patterns(api, ids, primitive):
        return exact
    broader = advice.for_patterns(api, general, primitive)
    return broader if broader and _can_be(api.complete(broader), primitive, ids) else None


def _can_be(component: Component, primitive: str, pattern_ids: list[str]) -> bool:
    """A text field replaces a `SecureField` only if it wraps one or has an option for that."""
    if primitive in component.primitives or any(signature.element for signature in component.signatures):
        return True
    kinds = {word for name in (primitive.removeprefix("type:"), *pattern_ids) for word in words(name)[:1]}
    params = (param for signature in component.signatures for param in signature.params)
    return any(kinds.intersection(words(text)) for param in params for text in (param.name, *param.values))
