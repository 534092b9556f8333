"""Sets up a library's theme in its light and its dark mode."""

from collections import Counter
from dataclasses import dataclass

from ds_parsers.compose.components import emits_ui
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.examples import is_preview
from ds_parsers.compose.interpreter import Interpreter
from ds_parsers.compose.kdoc import deprecation
from ds_parsers.compose.project import Project
from ds_parsers.compose.resources import Resources
from ds_parsers.compose.symbols import Symbols
from ds_parsers.compose.values import Arguments, Instance, Local, Value, fingerprint
from ds_parsers.names import words

MAX_THEMES = 4
"""Theme composables followed. The first to provide a value decides it."""


@dataclass(frozen=True, slots=True)
class Modes:
    light: Interpreter
    dark: Interpreter
    brand: Declaration | None
    """Which of several themes the values come from, where the app must pass one."""


def theme_composables(project: Project) -> list[Declaration]:
    """The public composables that wrap content in a theme, the plainest first."""
    own = project.declarations([*project.shipped, *project.tree.token_files])
    borrowed = project.declarations(path for _, paths in project.siblings for path in paths)
    for declarations in (own, borrowed):
        if themes := [function for function in declarations if _is_theme(function, project.symbols)]:
            return sorted(themes, key=_particularity)
    return []


def _particularity(theme: Declaration) -> tuple[bool, bool, int, int]:
    """One component's theme lies with that component, in a deeper package than the library's."""
    depth = theme.file.package.count(".")
    return deprecation(theme) is not None, "theme" not in words(theme.name), depth, len(theme.name)


def _is_theme(function: Declaration, symbols: Symbols) -> bool:
    if not (
        emits_ui(function) and function.is_static and function.params and "@Composable" in function.params[-1].type
    ):
        return False
    said = words(function.name)
    is_named = said[-1:] == ("theme",) or said[-2:] in (("theme", "provider"), ("design", "system"))
    is_usable = symbols.is_public(function) and "preview" not in said and not is_preview(function, symbols)
    return is_usable and (is_named or "MaterialTheme(" in function.code)


def set_up(project: Project, themes: list[Declaration], locals_: list[Declaration]) -> Modes:
    symbols = project.symbols
    paths = [*project.shipped, *project.tree.token_files, *(path for _, paths in project.siblings for path in paths)]
    resources = Resources(project.tree, paths)
    light, dark = Interpreter(symbols, resources, is_dark=False), Interpreter(symbols, resources, is_dark=True)
    brands = [_brand(param, project) for theme in themes[:1] for param in theme.params if param.is_required]
    modes = Modes(light, dark, next(filter(None, brands), None))
    _enter(themes, modes, symbols)
    for local in locals_:
        _pair_modes(local, modes, symbols)
    # What goes to MaterialTheme may rest on the values just paired.
    _enter(themes, modes, symbols)
    return modes


def _enter(themes: list[Declaration], modes: Modes, symbols: Symbols) -> None:
    for interpreter, mode in ((modes.light, "light"), (modes.dark, "dark")):
        interpreter.material.clear()
        for theme in themes[:MAX_THEMES]:
            given: dict[str, Value] = {}
            for param in (param for param in theme.params if param.is_required):
                kind = symbols.type_of(param.type, param)
                chosen = _named_for(mode, kind, symbols)
                if modes.brand in _instances(kind, symbols):
                    chosen = modes.brand
                given[param.name] = _value_of(chosen, interpreter)
            interpreter.enter(theme, given)


def _brand(param: Declaration, project: Project) -> Declaration | None:
    """What to pass for a required theme that is not a mode: the one under `tokens`, or else the most used."""
    symbols = project.symbols
    kind = symbols.type_of(param.type, param)
    candidates = _instances(kind, symbols)
    if not candidates or _named_for("dark", kind, symbols):
        return None
    mentions = Counter(name for file in project.showcases for name in file.imports)
    configured = set(project.tree.token_files)
    return min(candidates, key=lambda item: (item.file.path not in configured, -mentions[item.name], len(item.name)))


def current(local: Declaration, interpreter: Interpreter) -> Value:
    value = interpreter.static(local)
    return interpreter.provided.get(local, value.default) if isinstance(value, Local) else None


def held_type(local: Declaration, symbols: Symbols) -> tuple[str, Declaration | None]:
    """The `T` written in `CompositionLocal<T>` or `compositionLocalOf<T>`."""
    head = local.type or local.file.source.one_line(local.body).partition("{")[0]
    written = head.partition("<")[2].rpartition(">")[0]
    return written, symbols.type_of(written, local)


def _pair_modes(local: Declaration, modes: Modes, symbols: Symbols) -> None:
    """Where the theme leaves the mode to the app, `lightColors()` and `darkColors()` are what the app would pass."""
    light, dark = current(local, modes.light), current(local, modes.dark)
    if fingerprint(light) != fingerprint(dark):
        return
    held = held_type(local, symbols)[1] or (light.type if isinstance(light, Instance) else None)
    named_light = _value_of(_named_for("light", held, symbols), modes.light)
    named_dark = _value_of(_named_for("dark", held, symbols), modes.dark)
    if named_light is not None and (light is None or fingerprint(light) == fingerprint(named_dark)):
        modes.light.provided[local] = modes.dark.provided[local] = named_light
    if named_dark is not None and named_light is not None:
        modes.dark.provided[local] = named_dark


def _instances(kind: Declaration | None, symbols: Symbols) -> list[Declaration]:
    """The public objects, classes, values and functions that give a value of this type."""
    family = [kind, *symbols.descendants(kind)] if kind else []
    concrete = (item for item in family[1:] if item.kind != "interface" and not item.modifiers & {"abstract", "sealed"})
    makers = (maker for member in family for maker in symbols.makers(member) if maker.accepts(0, ()))
    return [item for item in (*concrete, *makers) if symbols.is_public(item) and not item.code.endswith(".current")]


def _named_for(mode: str, kind: Declaration | None, symbols: Symbols) -> Declaration | None:
    """The plainest of them that has the mode in its name, unless several brands have one of that name."""
    named = [item for item in _instances(kind, symbols) if mode in words(item.name)]
    plainest = min(named, key=lambda item: len(item.name), default=None)
    return plainest if len({item.path for item in named if plainest and item.name == plainest.name}) == 1 else None


def _value_of(declaration: Declaration | None, interpreter: Interpreter) -> Value:
    if declaration is None:
        return None
    is_called = declaration.kind in ("fun", "class")
    return interpreter.invoke(declaration, Arguments()) if is_called else interpreter.static(declaration)
