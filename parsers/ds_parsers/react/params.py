"""Props as the model's parameters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ds_parsers.comments import note_on_deprecated
from ds_parsers.model import Param
from ds_parsers.names import folded
from ds_parsers.react.aliases import deprecated_values, spelled_out
from ds_parsers.react.checker import Checker
from ds_parsers.react.defaults import Default
from ds_parsers.react.docs import doc_of, first_tag, prose
from ds_parsers.react.enums import Enums
from ds_parsers.react.shapes import shape_of
from ds_parsers.react.type_text import prop_text, shortened, tidy
from ds_parsers.react.types import NULL, NULLISH, Array, Intersection, Literal, Object, Prop, Type, branches, union

MAX_VALUES = 400
"""Enough for the names of an icon set of usual size. A longer list is cut and no longer `closed`."""
MAX_FIELDS = 24
"""An object with more fields is a theme or another component's props, not a model to build."""
FIELD_LEVELS = 2

MIN_BASE_PROPS = 7
"""A base with fewer props costs little to list, and is often the essential `size` and `variant`."""
MIN_BASE_USERS = 5
MIN_BASE_SHARE = 0.25
"""A base that fewer of the components share is the essence of one family, such as the label and error of inputs."""
MIN_SYSTEM_PROPS = 40
"""A base this large is a style system, however few components take it."""

MAX_DESCRIBED_BASE = 100
"""A larger base mirrors CSS itself. Its props are listed by name only."""
MAX_HINTS = 12
"""The values given for an inherited prop that takes others too."""

_NEVER_LISTED = ("ref", "key")


class Owner(NamedTuple):
    """The type that declares a prop. Many files may each have a `Props` of their own."""

    name: str
    path: Path

    def is_named_after(self, component: str) -> bool:
        name = self.path.name.partition(".")[0] + self.name if self.name == "Props" else self.name
        return folded(name) in (folded(component) + "props", folded(component) + "ownprops")


class Params:
    """Builds each prop's parameter once, however many components share it."""

    def __init__(self, checker: Checker, enums: Enums) -> None:
        self._checker, self._resolver, self._enums = checker, checker.graph.resolver, enums
        self._built: dict[tuple[Prop, int], Param] = {}
        self._inherited: dict[Prop, Param] = {}

    def of(self, prop: Prop, levels: int = FIELD_LEVELS) -> Param:
        if (prop, levels) not in self._built:
            self._built[prop, levels] = self._build(prop, levels)
        return self._built[prop, levels]

    def listed(
        self, component: str, props: Sequence[Prop], defaults: Mapping[str, Default], bases: Mapping[Owner, int]
    ) -> tuple[Param, ...]:
        """The component's own parameters, then those from shared bases."""
        own, inherited = [], []
        shared = {base for base in bases if not base.is_named_after(component)}
        for prop in props:
            if default := defaults.get(prop.name):
                param = self.of(prop)
                text = default.literal if default.literal in param.values else default.code
                own.append(replace(param, default=_default(text)))
            elif (base := _owner(prop)) and base in shared and prop.optional and prop.name != "children":
                if prop not in self._inherited:
                    self._inherited[prop] = self._from_base(prop, base.name, bases[base])
                inherited.append(self._inherited[prop])
            else:
                own.append(self.of(prop))
        return (*own, *inherited)

    def _from_base(self, prop: Prop, base: str, size: int) -> Param:
        """Every component repeats these, so they are kept short."""
        if size > MAX_DESCRIBED_BASE:
            return Param(prop.name, "", inherited_from=base)
        param = self.of(prop, 0)
        return replace(param, inherited_from=base, values=param.values if param.closed else param.values[:MAX_HINTS])

    def _build(self, prop: Prop, levels: int) -> Param:
        docs = [doc_of(site.env.scope.syntax, site.node) for site in prop.sites]
        options = branches(prop.type.get())
        present = [option for option in options if option not in NULLISH]
        literals, notes = self._enums.typeable(
            [one for one in present if isinstance(one, Literal) and not one.stands_for]
        )
        usual = next((option.text for option in present if isinstance(option, Literal) and option.stands_for), None)
        values = tuple(dict.fromkeys(literal.text for literal in literals))
        if all(literal.kind == "boolean" for literal in literals) and (len(values) > 1 or len(present) > 1):
            values = ()
        closed = 0 < len(values) <= MAX_VALUES and len(literals) == len(present)
        stated = first_tag(docs, "default", "defaultValue")
        if closed and stated and stated.isalpha() and stated.islower() and {stated, f'"{stated}"'}.isdisjoint(values):
            stated = None  # a comment that names a value which the prop does not take
        default = prop.default or stated or usual
        if f'"{default}"' in values and default not in values:
            default = f'"{default}"'
        marks = (mark for site in prop.annotations if values for mark in deprecated_values(self._checker, site))
        outdated = note_on_deprecated(mark for mark in marks if mark[0] in values)
        fields = self._fields(present, levels) if levels else ()
        # Fields that are those of one choice among several would pass for the only way to write the value.
        is_opaque = levels == FIELD_LEVELS and not values and (not fields or len(present) > 1)
        return Param(
            name=prop.name,
            type=(is_opaque and spelled_out(self._checker, prop)) or prop_text(prop),
            required=not prop.optional,
            nullable=NULL in options,
            default=_default(default) if default else None,
            doc=" ".join(filter(None, (prose(docs), *notes, outdated))),
            deprecated=first_tag(docs[:1], "deprecated"),
            values=values[:MAX_VALUES],
            closed=closed,
            fields=fields,
        )

    def _fields(self, options: list[Type], levels: int) -> tuple[Param, ...]:
        items = [item for one in options for item in (branches(one.item.get()) if isinstance(one, Array) else (one,))]
        shapes = [(item, shape_of(item)) for item in items if isinstance(item, Object | Intersection)]
        models = [item for item, shape in shapes if not shape.calls and any(map(self._is_own, shape.props.values()))]
        props = listable(shape_of(union(models)).props) if models else []
        return tuple(self.of(prop, levels - 1) for prop in props) if len(props) <= MAX_FIELDS else ()

    def _is_own(self, prop: Prop) -> bool:
        return bool(prop.sites) and self._resolver.is_home(prop.sites[0].env.scope.path)


def listable(props: Mapping[str, Prop]) -> list[Prop]:
    return [prop for name, prop in props.items() if name not in _NEVER_LISTED]


def shared_bases(components: Sequence[Sequence[Prop]]) -> dict[Owner, int]:
    """The big types that many of these components draw props from, each with its number of props."""
    sizes: dict[Owner, list[int]] = {}
    for props in components:
        for base, size in Counter(map(_owner, props)).items():
            if base and size >= MIN_BASE_PROPS:
                sizes.setdefault(base, []).append(size)
    return {
        base: max(counts)
        for base, counts in sizes.items()
        if len(counts) >= MIN_BASE_USERS
        and (len(counts) >= MIN_BASE_SHARE * len(components) or median(counts) >= MIN_SYSTEM_PROPS)
    }


def _owner(prop: Prop) -> Owner | None:
    env = prop.sites[0].env if prop.sites else None
    return Owner(env.owner, env.scope.path) if env and env.owner else None


def _default(text: str) -> str:
    is_quoted_code = text.startswith("`") and text.count("`") == 2 and text.endswith("`") and "${" not in text
    code = text[1:-1] if is_quoted_code else text
    return shortened(code if "://" in code and code[0] not in "'\"" else tidy(code))
