"""Keeps each set of shared props once. A library may give the same 600 style props to 1,500 components."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from ds_parsers.model import Base, Component, Library, Param, Signature


def set_bases_apart(library: Library) -> Library:
    """Move the optional inherited params of every signature into `Library.bases`."""
    bases: dict[tuple[int, ...], Base] = {}

    def key_of(name: str, params: list[Param]) -> str:
        identity = tuple(map(id, params))  # Parsers share these objects, and comparing them by value is slow.
        if identity not in bases:
            bases[identity] = Base(hashlib.sha256(repr(params).encode()).hexdigest()[:12], name, tuple(params))
        return bases[identity].key

    def slim(signature: Signature) -> Signature:
        groups: dict[str | None, list[Param]] = defaultdict(list)
        for param in signature.params:
            groups[None if param.required else param.inherited_from].append(param)
        keys = tuple(key_of(name, params) for name, params in groups.items() if name)
        return replace(signature, params=tuple(groups[None]), bases=keys) if keys else signature

    components = tuple(replace(c, signatures=tuple(map(slim, c.signatures))) for c in library.components)
    return replace(library, components=components, bases=tuple({base.key: base for base in bases.values()}.values()))


def with_bases(component: Component, bases: Mapping[str, Base]) -> Component:
    """The component with all of its params in its signatures again."""
    signatures = (
        replace(s, params=(*s.params, *(param for key in s.bases for param in bases[key].params)), bases=())
        for s in component.signatures
    )
    return replace(component, signatures=tuple(signatures))
