"""The UI patterns: what each is called across design systems, and what it is for. The data is the TOML beside this."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec


@dataclass(frozen=True, slots=True)
class Pattern:
    id: str
    group: str
    """Its file's name, such as "overlays"."""
    names: tuple[str, ...]
    """The usual name first."""
    purposes: tuple[str, ...]
    """A plain definition first."""
    contexts: tuple[str, ...]
    ru: tuple[str, ...]
    ko: tuple[str, ...]
    scenarios: tuple[str, ...] = ()
    """Needs in real products that it answers."""
    weak_names: tuple[str, ...] = ()
    kind_of: str | None = None
    """The pattern that many systems do this very job with: a confirmation is a dialog."""
    primitives: tuple[str, ...] = ()
    props: tuple[str, ...] = ()


@cache
def patterns() -> dict[str, Pattern]:
    data = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=str)
    return {
        name: msgspec.convert({"id": name, "group": file.name.removesuffix(".toml"), **table}, Pattern)
        for file in data
        for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }
