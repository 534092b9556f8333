"""Lists every design value that a caller can reach, under the expression that reaches it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ds_parsers.compose.components import emits_ui
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.interpreter import LOCAL_MAKERS, MATERIAL_PARTS, Interpreter
from ds_parsers.compose.kdoc import deprecation, member_doc
from ds_parsers.compose.project import Project
from ds_parsers.compose.symbols import simple_type_name
from ds_parsers.compose.theme import current, held_type, set_up
from ds_parsers.compose.values import Color, Foreign, Instance, Quantity, Value, written
from ds_parsers.model import DEFAULT_MODE, Token, TokenCategory
from ds_parsers.names import words
from ds_parsers.token_category import categorize

MAX_PATH_DEPTH = 8
"""Properties of properties under one root."""
MAX_PATHS = 60_000
"""Properties visited in all, as types that hold each other multiply them."""

_BY_TYPE: tuple[tuple[re.Pattern[str], TokenCategory], ...] = (
    (re.compile(r"Color|Brush(?:\..*)?|SolidColor"), "color"),
    (re.compile(r"TextStyle|TextUnit|FontFamily(?:\..*)?|FontWeight(?:\..*)?|sp|em"), "typography"),
    (re.compile(r"\w*Shape|CornerSize"), "radius"),
    (re.compile(r"Shadow"), "shadow"),
    (re.compile(r"BorderStroke"), "border"),
    (re.compile(r"PaddingValues"), "spacing"),
    (re.compile(r"\w*Easing|Duration|\w*(?:Animation|Tween|Spring)Spec|tween|spring|m?s"), "motion"),
    (re.compile(r"Dp|DpSize|dp"), "size"),
)
_LENGTH_CATEGORIES = ("shadow", "radius", "border", "spacing")
_NUMBER_CATEGORIES = ("motion", "opacity", "layer", "typography", "spacing", "radius", "shadow", "border")
_DESIGN_CODE = re.compile(r"Color|Shape|TextStyle|\.[ds]p\b")
_IMAGE_TYPES = ("ImageVector", "Painter", "ImageBitmap", "String", "Boolean")

_Pair = tuple[Value, Value]
"""A value in the light mode and in the dark."""


@dataclass(frozen=True, slots=True)
class _Reach:
    """One way to a value."""

    expression: str
    imports: tuple[str, ...]
    declaration: Declaration
    type: str
    model: Declaration | None
    values: _Pair
    deprecated: str | None
    passed: tuple[Declaration, ...] = ()


def find_tokens(project: Project, themes: list[Declaration]) -> list[Token]:
    return _Finder(project, themes).tokens()


def _is_local(declaration: Declaration) -> bool:
    body = declaration.body if declaration.kind == "val" and declaration.is_static else None
    return body is not None and declaration.file.source.code[body.start : body.end].lstrip().startswith(LOCAL_MAKERS)


def _is_themed(root: Declaration) -> bool:
    """Whether it gives the values of the theme in force, rather than fixed ones."""
    if root.kind == "val":
        return bool(root.receiver) or ".current" in root.code
    members = [
        *root.members,
        *(item for member in root.members if "companion" in member.modifiers for item in member.members),
    ]
    is_named = root.name.endswith("Theme") and not root.supertypes
    return is_named or any(".current" in member.code for member in members if member.kind == "val" and member.is_static)


class _Finder:
    def __init__(self, project: Project, themes: list[Declaration]) -> None:
        self._project, self._symbols, self._themes = project, project.symbols, themes
        self._locals = dict.fromkeys(filter(_is_local, self._symbols.declarations))
        modes = set_up(project, themes, list(self._locals))
        self._modes = modes.light, modes.dark
        self._brand = modes.brand
        self._visits = 0
        self._hidden: set[Declaration] = set()
        self._shown_types: set[Declaration] = set()

    def tokens(self) -> list[Token]:
        roots = self._roots()
        themed = [root for root in roots if root.declaration not in self._locals and _is_themed(root.declaration)]
        found = [self._with_brand(token) for root in themed for token in self._walk(root)]
        # What the theme shows already is not offered again as `LocalColors.current` or `LightColors`.
        self._hidden |= self._shown_types
        found += [token for root in roots if root.declaration in self._locals for token in self._walk(root)]
        self._hidden |= {*self._shown_types, *self._parameter_types()}
        done = {*self._locals, *(root.declaration for root in themed)}
        found += [token for root in roots if root.declaration not in done for token in self._walk(root)]
        found += map(self._with_brand, self._material())
        self._report()
        by_name = {token.name: token for token in reversed(found)}
        return [
            token if token.alias_of in by_name and token.alias_of != token.name else replace(token, alias_of=None)
            for token in found
            if by_name[token.name] is token
        ]

    def _with_brand(self, token: Token) -> Token:
        if self._brand is None or not token.values:
            return token
        return replace(token, doc=f"{token.doc} Value under `{self._brand.path}`.".lstrip())

    def _report(self) -> None:
        tree = self._project.tree
        for declaration in self._modes[0].expressions.unparsed | self._modes[1].expressions.unparsed:
            if declaration in self._themes or (not emits_ui(declaration) and _DESIGN_CODE.search(declaration.code)):
                reason = f"has code in `{declaration.name}` at line {declaration.line} that cannot be parsed"
                tree.skip(declaration.file.path, f"{reason}; tokens that rest on it may lack their values")
        if self._visits > MAX_PATHS:
            tree.skip(tree.root, f"has more than {MAX_PATHS} theme properties; the rest are not read")

    def _parameter_types(self) -> Iterator[Declaration]:
        """A component's own sizes and styles, like a theme's brands, are listed with its parameters."""
        for function in filter(emits_ui, self._symbols.declarations):
            if self._symbols.is_public(function):
                params = (param for param in function.params if function not in self._themes or self._brand)
                yield from filter(None, (self._symbols.type_of(param.type, param) for param in params))

    def _roots(self) -> list[_Reach]:
        project = self._project
        declarations = project.declarations([*project.shipped, *project.tree.token_files])
        homes = {project.build.module_of(theme.file.path.parent) for theme in self._themes}
        declarations += project.declarations(
            path for module, paths in project.siblings if module in homes for path in paths
        )
        extended = (self._symbols.type_of(item.receiver, item) for item in declarations if item.kind == "val")
        declarations += [receiver.lineage[-1] for receiver in extended if receiver and receiver.kind == "object"]
        public = (item for item in dict.fromkeys(declarations) if item.owner is None and self._symbols.is_public(item))
        return [root for root in map(self._root, public) if root]

    def _root(self, declaration: Declaration) -> _Reach | None:
        if declaration.kind in ("fun", "typealias") or simple_type_name(declaration.type) in _IMAGE_TYPES:
            return None
        if declaration.receiver:
            return self._extension_root(declaration)
        reach = self._step(None, declaration, self._in_modes(lambda mode: mode.static(declaration)))
        if declaration not in self._locals:
            return reach
        held, model = held_type(declaration, self._symbols)
        values = self._in_modes(lambda mode: current(declaration, mode))
        expression = f"{declaration.name}.current"
        return replace(reach, expression=expression, type=held, model=model or _model_of(values), values=values)

    def _extension_root(self, declaration: Declaration) -> _Reach | None:
        """`MaterialTheme.spacing`, `MaterialTheme.colorScheme.success` or `Color.Brand`."""
        receiver = declaration.receiver.removesuffix(".Companion")
        part = MATERIAL_PARTS.get(receiver)
        is_static = receiver == "MaterialTheme" or receiver != declaration.receiver
        if self._symbols.type_of(receiver, declaration) or not (part or is_static):
            return None
        values = self._in_modes(
            lambda mode: mode.extension(declaration, mode.material.get(part) if part else Foreign(receiver))
        )
        reach = self._step(None, declaration, values)
        imported = declaration.file.imports.get(receiver)
        outer = _material_import(declaration) if part or not imported else f"import {imported}"
        prefix = f"MaterialTheme.{part}" if part else receiver
        return replace(reach, expression=f"{prefix}.{declaration.name}", imports=(outer, *reach.imports))

    def _in_modes(self, work_out: Callable[[Interpreter], Value]) -> _Pair:
        return work_out(self._modes[0]), work_out(self._modes[1])

    def _step(self, outer: _Reach | None, member: Declaration, values: _Pair) -> _Reach:
        is_value = member.kind == "val"
        declared = self._symbols.result_type(member) if is_value else member
        needs_import = outer is None or bool(member.receiver)
        return _Reach(
            expression=f"{outer.expression}.{member.name}" if outer else member.name,
            imports=(*(outer.imports if outer else ()), *([member.import_line] if needs_import else ())),
            declaration=member,
            type=self._symbols.expand(member.type, member)[0],
            model=declared if member.type or not is_value else _model_of(values) or declared,
            values=values,
            deprecated=deprecation(member) if outer is None or outer.deprecated is None else outer.deprecated,
            passed=(*outer.passed, outer.model) if outer and outer.model else (),
        )

    def _walk(self, reach: _Reach) -> Iterator[Token]:
        self._visits += 1
        model = reach.model
        if model is None:
            if category := _category(reach):
                self._shown_types.update(reach.passed)
                yield self._token(reach, category)
            elif len(reach.passed) == 1 and ".current" in reach.declaration.code:
                self._report_missing_type(reach)
        elif model not in reach.passed and len(reach.passed) < MAX_PATH_DEPTH and self._visits <= MAX_PATHS:
            if model.is_presets or not self._hidden.isdisjoint(self._symbols.ancestry(model)):
                return
            for member in self._properties(reach, model):
                light, dark = (_member_value(*pair, member) for pair in zip(self._modes, reach.values, strict=True))
                yield from self._walk(self._step(reach, member, (light, dark)))

    def _report_missing_type(self, reach: _Reach) -> None:
        file = reach.declaration.file
        imported = file.imports.get(simple_type_name(reach.type), "")
        if imported and imported.split(".")[:2] == file.package.split(".")[:2]:
            reason = (
                f"has `{reach.expression}` of type `{imported}`, whose source is not here; if the build generates it"
            )
            self._project.tree.skip(file.path, f"{reason}, name its folder under `tokens`")

    def _properties(self, reach: _Reach, model: Declaration) -> Iterator[Declaration]:
        is_named = reach.declaration is model
        holder = model.owner if model.kind == "entry" and model.owner else model
        members: list[Declaration] = []
        if model.kind in ("object", "entry") or not is_named:
            members += self._values_in(holder)
        if is_named:
            for member in model.members:
                if "companion" in member.modifiers:
                    members += self._values_in(member)
                elif member.kind in ("object", "entry", "class"):
                    members.append(member)
        nearest = {member.name: member for member in reversed(members)}
        for member in members:
            is_usable = self._symbols.is_public(member) and simple_type_name(member.type) not in _IMAGE_TYPES
            if nearest[member.name] is member and is_usable:
                yield member

    def _values_in(self, holder: Declaration) -> list[Declaration]:
        own = (item for parent in self._symbols.ancestry(holder) for item in parent.members if not item.receiver)
        added = (item for item in self._symbols.extensions(holder) if item.owner is None)
        return [item for item in (*own, *added) if item.kind == "val"]

    def _material(self) -> Iterator[Token]:
        if not self._themes:
            return
        theme = self._themes[0]
        for part in dict.fromkeys(MATERIAL_PARTS.values()):
            light, dark = (_named_arguments(mode.material.get(part)) for mode in self._modes)
            for name in light | dark:
                expression, values = f"MaterialTheme.{part}.{name}", (light.get(name), dark.get(name))
                reach = _Reach(expression, (_material_import(theme, part),), theme, "", None, values, None)
                if category := _category(reach):
                    yield replace(self._token(reach, category), doc="")

    def _token(self, reach: _Reach, category: TokenCategory) -> Token:
        light, dark = (written(_in_unit(value, reach.expression)) for value in reach.values)
        by_mode = {DEFAULT_MODE: light} if light == dark else {"light": light, "dark": dark}
        first, declaration = reach.values[0], reach.declaration
        origin = first.origin if isinstance(first, Color | Quantity | Foreign) and light == dark else None
        if origin is declaration:
            own = self._modes[0].static(declaration)
            origin = own.origin if isinstance(own, Color | Quantity | Foreign) else None
        return Token(
            name=reach.expression,
            category=category,
            expression=reach.expression,
            values={mode: text for mode, text in by_mode.items() if text},
            import_line="\n".join(dict.fromkeys(reach.imports)),
            alias_of=origin.path if origin else None,
            doc=member_doc(declaration, declaration.owner),
            deprecated=reach.deprecated,
            file=self._project.tree.relative(declaration.file.path),
            line=declaration.line,
        )


def _member_value(mode: Interpreter, target: Value, member: Declaration) -> Value:
    if member.receiver:
        return mode.extension(member, target)
    if isinstance(target, Instance):
        return mode.attribute(target, member.name)
    return mode.static(member) if member.is_static else None


def _model_of(values: _Pair) -> Declaration | None:
    return next((value.type for value in values if isinstance(value, Instance)), None)


def _named_arguments(value: Value) -> dict[str, Value]:
    return value.arguments.named if isinstance(value, Foreign) and value.arguments else {}


def _material_import(at: Declaration, part: str = "") -> str:
    is_second = part == "colors" or any(
        name.startswith("androidx.compose.material.Colors") for name in at.file.imports.values()
    )
    usual = f"androidx.compose.{'material' if is_second else 'material3'}.MaterialTheme"
    return f"import {at.file.imports.get('MaterialTheme', usual)}"


def _category(reach: _Reach) -> TokenCategory | None:
    """None for a value that is no design token."""
    value = next((value for value in reach.values if value is not None), None)
    kinds = [simple_type_name(reach.type)]
    if isinstance(value, Color | Quantity | Foreign):
        kinds.append("Color" if isinstance(value, Color) else value.unit if isinstance(value, Quantity) else value.name)
    typed = next((category for kind in kinds for pattern, category in _BY_TYPE if pattern.fullmatch(kind)), None)
    if typed and typed != "size":
        return typed
    # The innermost group that says something decides, then the token's own name: `borders.focusInset` is a border.
    *groups, own = reach.expression.split(".")
    named = (categorize(part, ()) for part in (*reversed(groups), own))
    if typed:
        return next((category for category in named if category in _LENGTH_CATEGORIES), typed)
    is_number = isinstance(value, Quantity) or kinds[0] in ("Int", "Long", "Float", "Double")
    return next((category for category in named if category in _NUMBER_CATEGORIES), None) if is_number else None


def _in_unit(value: Value, expression: str) -> Value:
    """Compose takes durations as whole milliseconds."""
    is_time = not {"duration", "durations", "delay", "millis"}.isdisjoint(words(expression))
    if is_time and isinstance(value, Quantity) and not value.unit and isinstance(value.number, int):
        return Quantity(value.number, "ms")
    return value
