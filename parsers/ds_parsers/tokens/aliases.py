"""Resolves the references between tokens, mode by mode, whatever syntax they were written in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ds_parsers.model import DEFAULT_MODE
from ds_parsers.token_modes import DARK, LIGHT, inherited_mode
from ds_parsers.tree import SourceTree

MAX_ALIAS_DEPTH = 64
"""Real chains are under ten long."""
MAX_VALUE_CHARS = 4000
"""Stops values that double at each step. The longest real ones are font stacks and layered shadows."""
MAX_MODES = 32
"""Every token is resolved in every mode."""


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    written: str
    fallback: Template | None = None


Template = tuple[str | Reference, ...]


@dataclass(frozen=True, slots=True)
class Declared:
    path: Path
    modes: dict[str, Template] = field(default_factory=dict)

    @property
    def alias_of(self) -> str | None:
        """The token that this one stands for in its base mode."""
        base = self.modes.get(inherited_mode(DEFAULT_MODE, self.modes) or "", ())
        return base[0].name if len(base) == 1 and isinstance(base[0], Reference) else None


def resolve(
    tree: SourceTree, declared: Mapping[str, Declared], finish: Callable[[str, str], str]
) -> dict[str, dict[str, str]]:
    """Each token's values. `finish(name, text)` computes a value once its references are filled in.

    A token that resolves in no mode keeps its text as written. Faults are reported once for each file and kind.
    """
    modes = _modes(tree, declared)
    resolver = _Resolver(declared, finish)
    resolved = {}
    for name, token in declared.items():
        constant = token.modes.keys() == {DEFAULT_MODE} and all(isinstance(p, str) for p in token.modes[DEFAULT_MODE])
        values = {mode: resolver.value(name, mode) for mode in (modes[:1] if constant else modes)}
        known = {mode: value for mode, value in values.items() if value is not None}
        resolved[name] = distinct_values(
            known or {mode: _written(text) for mode, text in token.modes.items()}, modes[0]
        )
    for (path, fault), examples in resolver.faults.items():
        first, *others = examples.values()
        tree.skip(path, f"has {fault}: {first}" + (f", and {len(others)} more" if others else ""))
    return resolved


def _modes(tree: SourceTree, declared: Mapping[str, Declared]) -> list[str]:
    """The base mode, then the others from general to specific."""
    found = {mode: token.path for token in declared.values() for mode in token.modes}
    base = LIGHT if DARK in found else DEFAULT_MODE
    others = sorted(
        (mode for mode in found if mode not in (base, DEFAULT_MODE)), key=lambda m: (m.count("-"), m != DARK)
    )
    for mode in others[MAX_MODES : MAX_MODES + 1]:
        tree.skip(found[mode], f"has modes beyond the limit of {MAX_MODES}, such as {mode}")
    return [base, *others[:MAX_MODES]]


def distinct_values(values: dict[str, str], base: str) -> dict[str, str]:
    """Without the modes that only repeat the value that they would inherit."""
    kept: dict[str, str] = {}
    for mode, value in values.items():
        if kept.get(inherited_mode(mode, kept) or base) != value:
            kept[mode] = value
    if base == LIGHT and DARK in values and DARK not in kept:
        return {DEFAULT_MODE if mode == LIGHT else mode: value for mode, value in kept.items()}
    return {DEFAULT_MODE: kept[base]} if values.keys() == {base} else kept


def _written(template: Template) -> str:
    return "".join(part if isinstance(part, str) else part.written for part in template)


class _Resolver:
    def __init__(self, declared: Mapping[str, Declared], finish: Callable[[str, str], str]) -> None:
        self._declared = declared
        self._finish = finish
        self._values: dict[tuple[str, str], str | None] = {}
        self._finished: dict[tuple[str, str], str] = {}
        self._active: list[str] = []
        self.faults: dict[tuple[Path, str], dict[str, str]] = {}

    def value(self, name: str, mode: str) -> str | None:
        if (name, mode) in self._values:
            return self._values[name, mode]
        if name in self._active:
            self._fault("a circular reference", " → ".join([*self._active[self._active.index(name) :], name]))
            return None
        if len(self._active) >= MAX_ALIAS_DEPTH:
            self._fault(f"a chain of more than {MAX_ALIAS_DEPTH} aliases", self._active[0])
            return None
        modes = self._declared[name].modes
        own = inherited_mode(mode, modes)
        self._active.append(name)
        text = None if own is None else self._fill(modes[own], mode)
        self._active.pop()
        if text is not None and (name, text) not in self._finished:
            self._finished[name, text] = self._finish(name, text)
        self._values[name, mode] = None if text is None else self._finished[name, text]
        return self._values[name, mode]

    def _fill(self, template: Template, mode: str) -> str | None:
        text = ""
        for part in template:
            filled = part if isinstance(part, str) else self._follow(part, mode)
            if filled is None:
                return None
            text += filled
            if len(text) > MAX_VALUE_CHARS and len(template) > 1:
                self._fault(f"a value of more than {MAX_VALUE_CHARS} characters", self._active[-1])
                return None
        return text

    def _follow(self, reference: Reference, mode: str) -> str | None:
        known = reference.name in self._declared
        value = self.value(reference.name, mode) if known else None
        if value is None and reference.fallback is not None:
            return self._fill(reference.fallback, mode)
        if not known:
            self._fault("a reference to an unknown token", f"{self._active[-1]} → {reference.name}")
            return reference.written
        return value

    def _fault(self, fault: str, example: str) -> None:
        name = self._active[-1]
        self.faults.setdefault((self._declared[name].path, fault), {}).setdefault(name, example)
