"""What a file of an app uses, in one shape for every platform. Nothing here is resolved against a library."""

from dataclasses import dataclass

from ds_parsers.model import TokenCategory

ANY_ELEMENT = "*"
SOME_HTML = "html"
"""Among the elements of every HTML attribute, since React's `HTMLProps` lets any element take any of them."""


def overload_of(name: str) -> str:
    """Among an app's declarations, says that a call of this name may go to an overload that is not the library's."""
    return f"{name}()"


@dataclass(frozen=True, slots=True)
class Argument:
    label: str | None
    line: int
    literals: tuple[str, ...] = ()
    """The constants that it can be, written as in `Param.values`: `"sm"`, `2`, `.large`."""
    trailing: bool = False
    """A lambda or closure after the brackets, or the children of an element."""
    native_to: tuple[str, ...] = ()
    """The elements that have an attribute of this name."""
    free: bool = False
    """Every component takes it: `key`, `data-testid`."""


@dataclass(frozen=True, slots=True)
class Call:
    arguments: tuple[Argument, ...] = ()
    spreads: bool = False
    """It passes more than can be seen."""
    retargeted: bool = False
    """It renders as something else, whose props it then takes too."""


@dataclass(frozen=True, slots=True)
class Reference:
    path: tuple[str, ...]
    """With aliases undone: ("Tabs", "Tab"), ("AcmeTheme", "colors", "primary")."""
    line: int
    module: str | None = None
    """Where its first name comes from, if the file says."""
    call: Call | None = None
    on: str | None = None
    """For a modifier, the name that its chain starts with."""
    ambiguous: bool = False
    """The platform's own toolkit has this name too, and may be what is meant."""
    inferred: bool = False
    """The path was worked out from a variable or a closure, and is not written so."""


@dataclass(frozen=True, slots=True)
class Mention:
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class RawValue:
    text: str
    line: int
    category: TokenCategory
    value: str
    """As CSS writes it."""


@dataclass(frozen=True, slots=True)
class Usage:
    imports: tuple[Reference, ...] = ()
    """An empty path imports the module as a whole."""
    wildcards: tuple[str, ...] = ()
    """The modules whose every name is in scope."""
    package: str = ""
    self_contained: bool = False
    """True where a name has to be declared or imported, and cannot come from another file unannounced."""
    declared: frozenset[str] = frozenset()
    """The names of its own that could be taken for the library's or for members of the library's types."""
    exposed: frozenset[str] = frozenset()
    """Those of them that the app's other files see without an import."""
    references: tuple[Reference, ...] = ()
    """Of names that the file does not declare."""
    variables: tuple[Mention, ...] = ()
    """The CSS variables that it reads without a fallback."""
    primitives: tuple[Mention, ...] = ()
    """The platform's own controls, named as in `Component.primitives`."""
    raw_values: tuple[RawValue, ...] = ()
    leftovers: tuple[Mention, ...] = ()
    """Attributes that a design tool's export left behind."""
    gaps: tuple[Mention, ...] = ()
    """What could not be read, and why."""
