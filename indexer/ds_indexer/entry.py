"""A component as the index holds it."""

import hashlib
from dataclasses import dataclass, field

import msgspec

from ds_parsers.model import Component, Param

SURE = 0.7
"""From this weight on, a component simply is that pattern."""


@dataclass(frozen=True, slots=True)
class Account:
    """What an LLM, or a person after it, says about a component."""

    purpose: str
    use_cases: tuple[str, ...] = ()
    anti_patterns: tuple[str, ...] = ()
    props: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Entry:
    component: Component
    plain_name: str
    """Its name in words, without the house prefix."""
    summary: str
    description: str
    """In task language. This is what is embedded."""
    keywords: str
    """The terms of its name, docs and props, for lexical search."""
    patterns: dict[str, float] = field(default_factory=dict)
    """How surely, up to 1, it is each UI pattern."""
    aliases: tuple[str, ...] = ()
    account: Account | None = None


def own_params(component: Component) -> list[Param]:
    """Each parameter once, without those of shared bases."""
    return [
        *{p.name: p for signature in component.signatures for p in signature.params if not p.inherited_from}.values()
    ]


def content_hash(component: Component) -> str:
    """Changes with what a component is and takes, not with where it stands."""
    content = (component.name, component.doc, component.deprecated, component.signatures, component.source)
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]
