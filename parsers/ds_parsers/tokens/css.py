"""Tokens from CSS custom properties and Tailwind's `@theme`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.model import DEFAULT_MODE, Token
from ds_parsers.token_category import categorize
from ds_parsers.token_modes import DARK, LIGHT, mode_named
from ds_parsers.tokens.aliases import Declared, Reference, Template, resolve
from ds_parsers.tokens.arithmetic import simplify_calc
from ds_parsers.tokens.css_scope import Reach, Scope, scopes_of
from ds_parsers.tokens.css_syntax import Declaration, calls
from ds_parsers.tree import SourceTree

MAX_FALLBACK_DEPTH = 4
"""Of `var(--a, var(--b, ...))`. Deeper fallbacks stay as they are written."""

_HSL_CHANNELS = re.compile(r"[\d.]+(?:deg)?,? [\d.]+%,? [\d.]+%(?: ?/ ?[\d.]+%?)?")
_RGB_CHANNELS = re.compile(r"\d{1,3}, ?\d{1,3}, ?\d{1,3}|\d{1,3} \d{1,3} \d{1,3}")
_LAYOUT = re.compile(r"flex|margin|padding|inset|offset|shadow$|dash")
"""`0 0 0` is not always black."""
_PRIVATE = re.compile(r"--_|--tw-|.*#\{")
"""Marked as private, Tailwind's own, or a name that only a Sass compiler can finish."""
_DEPRECATED = re.compile(r"@deprecated\b:?|^deprecated\b[:.]?", re.IGNORECASE)
# Longest first, so that `--font-weight-bold` is not taken for a font family.
_UTILITIES = {
    "font-weight": "font",
    "inset-shadow": "inset-shadow",
    "drop-shadow": "drop-shadow",
    "text-shadow": "text-shadow",
    "color": "bg text border",
    "spacing": "p m gap",
    "radius": "rounded",
    "container": "max-w",
    **{same: same for same in "font text tracking leading shadow blur aspect ease animate".split()},
}


@dataclass(frozen=True, slots=True)
class Sheet:
    path: Path
    declarations: Sequence[Declaration]
    mode: str
    """What its path says: `:root` in `dark.css` is the dark mode."""


def custom_property_tokens(tree: SourceTree, sheets: Sequence[Sheet], import_of: Callable[[Path], str]) -> list[Token]:
    """Within a file the last declaration wins, as in a browser. Between files the first does."""
    found = [
        (scope.reach, rank, -order, sheet, declaration, mode_named(sheet.mode, scope.mode))
        for rank, sheet in enumerate(sheets)
        for order, (declaration, scope) in enumerate(_scoped(sheet))
    ]
    declared: dict[str, Declared] = {}
    origins: dict[str, tuple[tuple[bool, int, int], Path, Declaration]] = {}
    for reach, rank, order, sheet, declaration, mode in sorted(found, key=lambda entry: entry[:3]):
        name = declaration.name
        if reach is Reach.OVERRIDE and name not in declared:
            continue
        modes = declared.setdefault(name, Declared(sheet.path)).modes
        for each, value in _by_scheme(declaration.value, mode).items():
            if each not in modes:
                modes[each] = _template(value)
        origin = ((mode not in (DEFAULT_MODE, LIGHT), rank, -order), sheet.path, declaration)
        origins[name] = min(origins.get(name, origin), origin, key=lambda entry: entry[0])
    # Back to source order, in which the later of two modes that both apply wins.
    origins = dict(sorted(origins.items(), key=lambda item: item[1][0]))
    declared = {name: Declared(declared[name].path, dict(reversed(declared[name].modes.items()))) for name in origins}

    values = resolve(tree, declared, lambda _, text: simplify_calc(text))
    return [
        _token(declaration, values[name], declared[name].alias_of, tree.relative(path), import_of(path))
        for name, (_, path, declaration) in origins.items()
        if set(values[name].values()) != {"initial"}
    ]


def _scoped(sheet: Sheet) -> list[tuple[Declaration, Scope]]:
    """`.acme-theme` is the default theme, unless the token has one already."""
    scoped = [
        (declaration, scope)
        for declaration in sheet.declarations
        if declaration.name.startswith("--") and declaration.value and not _PRIVATE.match(declaration.name)
        for scope in scopes_of(declaration.within)
    ]
    usual: dict[str, str] = {}
    for declaration, scope in sorted(scoped, key=lambda each: bool(each[1].named)):
        if scope.reach is Reach.THEME and scope.mode in (DEFAULT_MODE, LIGHT):
            usual.setdefault(declaration.name, scope.named)
    return [
        (each, scope if usual.get(each.name, scope.named) == scope.named else _under_its_name(scope))
        for each, scope in scoped
    ]


def _under_its_name(scope: Scope) -> Scope:
    return Scope(mode_named(scope.mode, scope.named), scope.reach)


def split_deprecation(comment: str) -> tuple[str, str | None]:
    doc, *message = _DEPRECATED.split(comment, maxsplit=1)
    return doc.strip(), message[0].strip() if message else None


def _token(declaration: Declaration, values: dict[str, str], alias_of: str | None, file: str, load: str) -> Token:
    name = declaration.name
    expression = f"var({name})"
    for space, channels in (("hsl", _HSL_CHANNELS), ("rgb", _RGB_CHANNELS)):
        if all(map(channels.fullmatch, values.values())) and not _LAYOUT.search(name):
            expression = f"{space}({expression})"
            values = {mode: f"{space}({value})" for mode, value in values.items()}
    doc, deprecated = split_deprecation(declaration.comment)
    if any(rule.startswith("@theme") for rule in declaration.within):
        doc = f"{doc} {_utility_note(name)}".strip()
    category = categorize(name, values.values())
    return Token(name, category, expression, values, load, alias_of, doc, deprecated, file, declaration.line)


def _utility_note(name: str) -> str:
    for namespace, utilities in _UTILITIES.items():
        key = name.removeprefix(f"--{namespace}-")
        if key != name and "--" not in key:
            return "Tailwind: " + ", ".join(f"{utility}-{key}" for utility in utilities.split())
    return ""


def _by_scheme(value: str, mode: str) -> dict[str, str]:
    pairs = [call for call in calls(value, "light-dark") if len(call[2]) == 2]
    if not pairs:
        return {mode: value}
    sides = {}
    for side, scheme in enumerate((LIGHT, DARK)):
        text = value
        for start, end, arguments in reversed(pairs):
            text = text[:start] + arguments[side] + text[end:]
        sides[scheme] = text
    own = mode.partition("-")[0]
    return {mode: sides[own]} if own in sides else {mode_named(scheme, mode): text for scheme, text in sides.items()}


def _template(value: str, depth: int = 0) -> Template:
    parts: list[str | Reference] = []
    position = 0
    for start, end, (name, *rest) in calls(value, "var") if depth < MAX_FALLBACK_DEPTH else ():
        fallback = _template(", ".join(rest), depth + 1) if rest else None
        parts += [value[position:start], Reference(name, value[start:end], fallback)]
        position = end
    return tuple(part for part in (*parts, value[position:]) if part)
