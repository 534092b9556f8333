"""A design as either source gives it: Figma's desktop server, or the plugin bridge."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["frame", "text", "instance", "vector", "image"]
"""A `vector` or an `image` is drawn from an asset. An `instance` is one that the source knows to be of a component."""


@dataclass(frozen=True, slots=True)
class Fact:
    """One thing about how a node looks, such as `Fact("gap", "8px", "space/100")`."""

    name: str
    """A CSS property, such as `width`, `left`, `background`, `color` or `padding-top`; or `layout`: row or column."""
    value: str
    """As CSS writes it: `8px`, `#1a1a1a`. Empty where the source gives only the variable."""
    variable: str = ""
    """The variable that it is bound to, as the source spells it, without the dashes of a CSS variable."""


@dataclass(frozen=True, slots=True)
class Node:
    id: str = ""
    name: str = ""
    kind: Kind = "frame"
    text: str = ""
    facts: tuple[Fact, ...] = ()
    children: tuple[Node, ...] = ()
    component: str = ""
    """An instance's main component, where the source names it apart from the layer."""
    component_id: str = ""
    """The id of that main component."""
    properties: tuple[tuple[str, str], ...] = ()
    """An instance's variant and other properties."""
    snippet: str = ""
    """The code that Code Connect gives for an instance."""
    note: str = ""
    """The designer's annotation."""
    is_cut: bool = False
    """It has, or may have, children that the source left out."""


@dataclass(frozen=True, slots=True)
class Design:
    roots: tuple[Node, ...]
    """Without hidden layers."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """Variables and styles by name, with values spelt as `get_variable_defs` spells them."""
    notes: tuple[str, ...] = ()
    """What the designers wrote about the components."""
    unknown: tuple[str, ...] = ()
    """What the source cannot know or did not give, a sentence each."""


def walk(roots: Sequence[Node]) -> Iterator[Node]:
    """Each node before its children."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.children))
