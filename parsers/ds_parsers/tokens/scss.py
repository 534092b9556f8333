"""Tokens from Sass variables and maps. Sass functions are not run: a call stays as written, its arguments resolved."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ds_parsers.model import Token
from ds_parsers.token_category import categorize
from ds_parsers.tokens.aliases import Declared, Reference, Template, resolve
from ds_parsers.tokens.arithmetic import compute, simplify_calc
from ds_parsers.tokens.css import Sheet, split_deprecation
from ds_parsers.tokens.css_syntax import Declaration, split_outside_brackets
from ds_parsers.tree import SourceTree

MAX_MAP_DEPTH = 4

_REFERENCE = re.compile(
    r"""map[.-]get\((?:[\w-]+\.)?(?P<map>\$[\w-]+)(?P<keys>(?:, ?["']?[\w-]+["']?)+)\)"""
    r"|(?<![\w-])(?:[a-z][\w-]*+\.)?(?P<name>\$[\w-]++)(?!:)|(?<=-)(?P<negated>\$[\w-]+)"
)
_INTERPOLATION = re.compile(r"""#\{(?:"([^"{}]*)"|'([^'{}]*)'|([^{}]*))\}""")
_DIVISION = re.compile(r"math\.div\(([^(),]+), ?([^(),]+)\)")
_OWN_VARIABLE = re.compile(r"(?<!\w\.)\$[\w-]++(?!:)")
_PRIVATE = ("$_", "$-")
_NO_VALUE = frozenset({"", "null", "true", "false"})
_COLLECTION = re.compile(r"\(\)|^\([^()]*:|^map[.-]")
_COLOR_CALL = re.compile(r"[\w.-]+\(#[0-9a-fA-F]{3,8}\b.*")


def sass_tokens(
    tree: SourceTree, sheets: Sequence[Sheet], offered: Callable[[Path], bool], import_of: Callable[[Path], str]
) -> tuple[list[Token], dict[str, str]]:
    """The tokens of the offered files, and the value of every variable for `interpolate`."""
    declared: dict[str, Declared] = {}
    origins: dict[str, tuple[Declaration, str]] = {}
    for sheet in sheets:
        for declaration in _assignments(sheet) if offered(sheet.path) else ():
            for keys, value in _entries(declaration.value, ()):
                name = ".".join((declaration.name, *(key.strip("\"'") for key in keys)))
                declared.setdefault(name, Declared(sheet.path)).modes.setdefault(sheet.mode, _template(value))
                access = f"map.get({declaration.name}, {', '.join(keys)})" if keys else name
                origins.setdefault(name, (declaration, access))

    values = resolve(tree, declared, _finish)
    tokens = []
    for name, (declaration, access) in origins.items():
        texts, path = values[name].values(), declared[name].path
        if name.startswith(_PRIVATE) or any(text in _NO_VALUE or _COLLECTION.search(text) for text in texts):
            continue
        load = import_of(path) if access == name else f'@use "sass:map";\n{import_of(path)}'.strip()
        doc, deprecated = split_deprecation(declaration.comment)
        category = "color" if any(map(is_color_call, texts)) else categorize(name, texts)
        target = declared[name].alias_of
        alias_of = None if target and target.startswith(_PRIVATE) else target
        token = Token(name, category, access, values[name], load, alias_of, doc)
        tokens.append(replace(token, deprecated=deprecated, file=tree.relative(path), line=declaration.line))
    return tokens, {name: next(iter(modes.values()), "") for name, modes in values.items()}


def _assignments(sheet: Sheet) -> Iterator[Declaration]:
    """A file's variables. A value that is later replaced gets a private name, for what was computed from it."""
    effective = []
    latest: dict[str, str] = {}
    for each in sheet.declarations:
        if each.within or not each.name.startswith("$"):
            continue
        is_set = latest.get(each.name, "null") != "null"
        # Functions are not run, so a map that `map.merge` extends is best known by its first entries.
        if not (is_set and (each.is_default or each.value.startswith(("map.merge(", "map-merge(", "map.deep-merge(")))):
            effective.append(each)
            latest[each.name] = each.value
    remaining = Counter(each.name for each in effective)
    names: dict[str, str] = {}
    for each in effective:
        value = _OWN_VARIABLE.sub(lambda match: names.get(match[0], match[0]), each.value)
        remaining[each.name] -= 1
        names[each.name] = f"$_{each.name[1:]}-{remaining[each.name]}" if remaining[each.name] else each.name
        yield replace(each, name=names[each.name], value=value)


def interpolate(sheet: Sheet, variables: Mapping[str, str]) -> Sheet:
    """The sheet's custom properties, with Sass variables in their names and values filled in."""

    def fill(text: str) -> str:
        if "$" not in text:
            return text
        parts = (part if isinstance(part, str) else variables.get(part.name, part.written) for part in _template(text))
        return _finish("", "".join(parts))

    properties = []
    for declaration in sheet.declarations:
        if declaration.name.startswith("--"):
            name, value = fill(declaration.name), fill(declaration.value)
            if value != "null":
                properties.append(replace(declaration, name=name, value=value))
    return replace(sheet, declarations=properties)


def is_color_call(text: str) -> bool:
    """Whether it is a helper applied to a colour, as `darken(#336699, 10%)` is."""
    return _COLOR_CALL.fullmatch(text) is not None


def _is_map(value: str) -> bool:
    return value.startswith("(") and value.endswith(")") and len(split_outside_brackets(value[1:-1], ":")) > 1


def _entries(value: str, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """The value itself and, for a map, everything in it by its keys."""
    if not _is_map(value) or len(keys) >= MAX_MAP_DEPTH:
        yield keys, value
        return
    yield keys, "()"
    for entry in split_outside_brackets(value[1:-1]):
        key, *rest = split_outside_brackets(entry, ":")
        if rest and "$" not in key:
            yield from _entries(":".join(rest), (*keys, key))


def _template(value: str) -> Template:
    parts: list[str | Reference] = []
    position = 0
    for match in _REFERENCE.finditer(value):
        name = match["name"] or match["negated"] or ".".join([match["map"], *re.findall(r"[\w-]+", match["keys"])])
        parts += [value[position : match.start()], Reference(name, match[0])]
        position = match.end()
    return tuple(part for part in (*parts, value[position:]) if part)


def _finish(_: str, text: str) -> str:
    text = _INTERPOLATION.sub(lambda match: match[1] or match[2] or compute(match[3] or ""), text)
    # Without brackets a slash separates, as in `16 / 9`.
    is_ratio = "/" in text and "(" not in text and "*" not in text
    return text if is_ratio else simplify_calc(compute(_DIVISION.sub(r"(\1 / \2)", text), lenient=True))
