"""What a design system says about itself, in one shape for every platform.

Every `file` is a POSIX path relative to the project's root and every `line` counts from 1.
Every `deprecated` is None for a current thing, and otherwise the library's message with its replacement ("" if none).
"""

from dataclasses import dataclass, field
from typing import Literal

ComponentKind = Literal["component", "modifier", "style"]
TokenCategory = Literal[
    "color", "typography", "spacing", "size", "radius", "border", "shadow", "opacity", "motion", "layer", "other"
]
Extent = Literal["closed", "extensible", "open"]
"""Whether a list of names is all that there can be, all that the library has while an app may add more, or a part."""

DEFAULT_MODE = "default"
"""The mode of a token that has one value."""


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    type: str
    required: bool = False
    nullable: bool = False
    default: str | None = None
    doc: str = ""
    deprecated: str | None = None
    values: tuple[str, ...] = ()
    """Named values, as a caller types them: `"sm"`, `Tone.Critical`, `.large`."""
    closed: bool = False
    """True when the type allows nothing but `values`."""
    fields: tuple[Param, ...] = ()
    """How to build the library's own model type that this parameter takes."""
    inherited_from: str | None = None
    """The shared base type that declares it, when it is not particular to this component. Replies fold these."""
    unlabeled: bool = False
    """Passed by position only, as with Swift's `_`."""
    settable: bool = False
    """A field that is assigned, not passed to the initialiser."""


@dataclass(frozen=True, slots=True)
class Signature:
    params: tuple[Param, ...] = ()
    doc: str = ""
    """Only where this overload says something other than the component's doc."""
    deprecated: str | None = None
    receiver: str | None = None
    """The type it is called on or within: `RowScope`, `View`."""
    condition: str | None = None
    """When this overload exists: `os(iOS)`, `Label == Text`."""
    element: str | None = None
    """The DOM element whose attributes it also takes."""
    also_takes: tuple[str, ...] = ()
    """Types that could not be resolved. While any is listed, `params` is incomplete."""
    bases: tuple[str, ...] = ()
    """The keys of shared params that are stored apart; see `bases.with_bases`."""
    omitted: tuple[str, ...] = ()
    """The attributes of `element` that it does not take."""


@dataclass(frozen=True, slots=True)
class Base:
    """Params that many components share."""

    key: str
    name: str
    params: tuple[Param, ...]


@dataclass(frozen=True, slots=True)
class Example:
    code: str
    title: str = ""
    file: str = ""


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    """What a caller types: `Tabs.Tab`, or the bare name of an extension function or a modifier."""
    platform: str
    import_line: str
    module: str
    """The import specifier, package or module. No two components share both `name` and `module`."""
    file: str
    line: int
    signatures: tuple[Signature, ...] = ()
    kind: ComponentKind = "component"
    doc: str = ""
    deprecated: str | None = None
    category: str = ""
    uses: tuple[str, ...] = ()
    """The library's other components that it is built from."""
    primitives: tuple[str, ...] = ()
    """What it wraps from outside the library: `button`, `AlertDialog`, `Toggle`, and roles as `role:dialog`."""
    parent: str | None = None
    """The component that this is a part of."""
    requires: str | None = None
    """The provider, ancestor or scope that it only works inside."""
    alias_of: str | None = None
    """The preferred name, when one component is exported under two."""
    examples: tuple[Example, ...] = ()
    """Best first: short, and self-contained."""
    page: str = ""
    """Its README or docs page, as the `file` of that page's sections."""
    page_intro: str = ""
    """What that page says the component is for."""
    source: str = ""


@dataclass(frozen=True, slots=True)
class Token:
    name: str
    category: TokenCategory
    expression: str
    """What to type: `var(--space-2)`, `AcmeTheme.colors.primary`, `Color.brand`."""
    values: dict[str, str] = field(default_factory=dict)
    """Mode to value, aliases resolved. Native colours are written as CSS does: `#rrggbb` or `#rrggbbaa`."""
    import_line: str = ""
    alias_of: str | None = None
    doc: str = ""
    deprecated: str | None = None
    file: str = ""
    line: int = 0


@dataclass(frozen=True, slots=True)
class Icon:
    name: str
    expression: str
    """What to type: `<TrashIcon />`, `Icons.Trash`, `Image("trash")`."""
    import_line: str = ""
    doc: str = ""
    deprecated: str | None = None
    file: str = ""


@dataclass(frozen=True, slots=True)
class Drawing:
    """An icon's picture."""

    expression: str
    """The icon's."""
    svg: str
    """Shapes and paints only: nothing in it runs or loads."""
    is_colored: bool = False


@dataclass(frozen=True, slots=True)
class Namespace:
    """Every name in something, where components, tokens and icons are only those worth offering."""

    key: str
    """A module's specifier, a `key_of` a type or value, or the prefix that paths or variables start with."""
    kind: Literal["module", "type", "paths", "variables"]
    members: dict[str, str]
    """Each name, with the key of what it is or gives ("" if unknown)."""
    extent: Extent = "closed"
    deprecated: dict[str, str] = field(default_factory=dict)
    overloaded: tuple[str, ...] = ()
    """The names that can also be called in ways that no component's signatures list."""
    implicit: tuple[str, ...] = ()
    """Patterns of further names, such as the language's own. These are allowed but never suggested."""


def key_of(module: str, name: str) -> str:
    return f"{module}#{name}"


@dataclass(frozen=True, slots=True)
class Section:
    headings: tuple[str, ...]
    """The page's title, then each heading down to this section's own."""
    text: str
    file: str
    line: int = 1


@dataclass(frozen=True, slots=True)
class PropMapping:
    """How a property of a Figma component becomes a parameter."""

    figma: str
    prop: str
    values: dict[str, str] = field(default_factory=dict)
    """Each Figma value with its code: `"sm"`, `true`, `.large`, or "" for no constant. Empty if values pass as is."""


@dataclass(frozen=True, slots=True)
class Connection:
    """What a Code Connect file says of one Figma component. Its names are not checked against the library."""

    component: str
    """What its example shows."""
    url: str
    declared: str = ""
    """The component that it names, which counts where the example shows none of the library's."""
    title: str = ""
    """What the file calls the Figma component: a template's id, or the placeholder for its URL."""
    source: str = ""
    variant: dict[str, str] = field(default_factory=dict)
    """The property values that it is restricted to."""
    props: tuple[PropMapping, ...] = ()
    file: str = ""


@dataclass(frozen=True, slots=True)
class Package:
    """How an app gets the library."""

    name: str = ""
    version: str = ""
    description: str = ""
    install: str = ""
    """The command or dependency line."""
    setup: tuple[str, ...] = ()
    """What an app does once, a line of Markdown each: wrap in a provider, import a stylesheet."""


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    reason: str


@dataclass(frozen=True, slots=True)
class Library:
    package: Package = Package()
    components: tuple[Component, ...] = ()
    tokens: tuple[Token, ...] = ()
    icons: tuple[Icon, ...] = ()
    sections: tuple[Section, ...] = ()
    bases: tuple[Base, ...] = ()
    namespaces: tuple[Namespace, ...] = ()
    connections: tuple[Connection, ...] = ()
    drawings: tuple[Drawing, ...] = ()
