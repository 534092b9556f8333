"""Sets up a library's theme in its light and its dark mode."""

from dataclasses import dataclass

from ds_parsers.compose.components import emits_ui
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.examples import is_preview
from ds_parsers.compose.interpreter import Interpreter
from ds_parsers.compose.kdoc import deprecation
from ds_parsers.compose.project import Project
from ds_parsers.compose.resources import Resources
from ds_parsers.compose.symbols import Symbols
from ds_parsers.compose.values import Arguments, Instance, Local, Value
from ds_parsers.names import words

MAX_THEMES = 4
"""Theme composables followed. The first to provide a value decides it."""


@dataclass(frozen=True, slots=True)
class Modes:
    light: Interpreter
    dark: Interpreter


def theme_composables(project: Project) -> list[Declaration]:
    """The public composables that wrap content in a theme, the plainest first."""
    own = project.declarations([*project.shipped, *project.tree.token_files])
    borrowed = project.declarations(path for _, paths in project.siblings for path in paths)
    for declarations in (own, borrowed):
        if themes := [function for function in declarations if _is_theme(function, project.symbols)]:
            return sorted(
                themes,
                key=lambda theme: (deprecation(theme) is not None, "theme" not in words(theme.name), len(theme.name)),
            )
    return []


def _is_theme(function: Declaration, symbols: Symbols) -> bool:
    if not (emits_ui(function) and function.params and "@Composable" in function.params[-1].type):
        return False
    said = words(function.name)
    is_named = said[-1:] == ("theme",) or said[-2:] in (("theme", "provider"), ("design", "system"))
    is_usable = symbols.is_public(function) and "preview" not in said and not is_preview(function, symbols)
    return is_usable and (is_named or "MaterialTheme(" in function.code)


def set_up(project: Project, themes: list[Declaration], locals_: list[Declaration]) -> Modes:
    symbols = project.symbols
    paths = [*project.shipped, *project.tree.token_files, *(path for _, paths in project.siblings for path in paths)]
    resources = Resources(project.tree, paths)
    modes = Modes(Interpreter(symbols, resources, is_dark=False), Interpreter(symbols, resources, is_dark=True))
    for interpreter, mode in ((modes.light, "light"), (modes.dark, "dark")):
        for theme in themes[:MAX_THEMES]:
            given = {
                param.name: _named_for(mode, symbols.type_of(param.type, param), interpreter, symbols)
                for param in theme.params
                if param.is_required
            }
            interpreter.enter(theme, given)
    for local in locals_:
        _pair_modes(local, modes, symbols)
    return modes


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
    if light != dark:
        return
    held = held_type(local, symbols)[1] or (light.type if isinstance(light, Instance) else None)
    named_light = _named_for("light", held, modes.light, symbols)
    named_dark = _named_for("dark", held, modes.dark, symbols)
    if named_light is not None and (light is None or light == named_dark):
        modes.light.provided[local] = modes.dark.provided[local] = named_light
    if named_dark is not None and named_light is not None:
        modes.dark.provided[local] = named_dark


def _named_for(mode: str, kind: Declaration | None, interpreter: Interpreter, symbols: Symbols) -> Value:
    """The plainest public value of a type that has the mode in its name."""
    if kind is None:
        return None
    family = [kind, *symbols.descendants(kind)]
    candidates = [
        candidate
        for candidate in (*family[1:], *(maker for member in family for maker in symbols.makers(member)))
        if mode in words(candidate.name) and symbols.is_public(candidate) and candidate.accepts(0, ())
    ]
    chosen = min(candidates, key=lambda candidate: len(candidate.name), default=None)
    if chosen is None:
        return None
    return interpreter.invoke(chosen, Arguments()) if chosen.kind in ("fun", "class") else interpreter.static(chosen)
