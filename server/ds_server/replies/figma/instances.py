"""The components of a design, and the instances that have none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ds_catalog.lookup import Found, without_blanks
from ds_figma.instances import Instance
from ds_figma.instances.props import current_signatures
from ds_parsers.model import Component
from ds_server.replies.markdown import blocks, code, deprecation, imports, lines, shortened, some
from ds_server.replies.params import LEVELS, Detail, ParamWriter, is_folded

_PROPS_BUDGET = 6000
"""Characters for the props of all components, which leaves most of a page to the rest."""
_LAYERS = 3
_NAME = 80
_APPLIED = {
    "style": "It is a style: apply it to the platform's own control.",
    "modifier": "It is a modifier: apply it to the view that it belongs to.",
}
VIAS = {"code-connect": "Code Connect", "name": "name"}


@dataclass(frozen=True, slots=True)
class _Use:
    found: Found
    instances: list[Instance]

    @property
    def layers(self) -> list[str]:
        return list(dict.fromkeys(instance.layer for instance in self.instances))

    @property
    def vias(self) -> list[str]:
        return sorted({instance.via for instance in self.instances})

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(instance.note for instance in self.instances if instance.note))


def instances_markdown(instances: Sequence[Instance], with_props: bool) -> str:
    uses, others = _split(instances)
    props = _fitted_props(uses) if with_props else [""] * len(uses)
    mapped = [lines(_heading(use), own) for use, own in zip(uses, props, strict=True)]
    unmatched = lines(*(f"- {layer_name(other.layer)}: {unmatched_advice(other)}" for other in others))
    return blocks(
        "## Components" if mapped else "",
        *mapped,
        unmatched and lines("## Instances with no component", unmatched),
    )


def instances_data(instances: Sequence[Instance], with_props: bool) -> dict[str, Any]:
    uses, others = _split(instances)
    return {
        "components": [_use_data(use, with_props) for use in uses],
        "unmatched": [
            {"layer": other.layer, "note": other.note} | ({"suggestion": other.found.id} if other.found else {})
            for other in others
        ],
    }


def layer_name(name: str) -> str:
    return code(shortened(name, _NAME)) if name.strip() else "unnamed"


def unmatched_advice(instance: Instance) -> str:
    if instance.found:
        return f"suggestion only ({instance.note}): {instance.found.id}. Check it with getComponent before using it."
    return f"{instance.note}."


def _split(instances: Sequence[Instance]) -> tuple[list[_Use], list[Instance]]:
    uses: dict[str, _Use] = {}
    others: dict[tuple[str, str], Instance] = {}
    for instance in instances:
        if instance.found and instance.via in VIAS:
            uses.setdefault(instance.found.id, _Use(instance.found, [])).instances.append(instance)
        else:
            others.setdefault((instance.layer, instance.note), instance)
    return list(uses.values()), list(others.values())


def _heading(use: _Use) -> str:
    component = use.found.entry.component
    layers = some([layer_name(layer) for layer in use.layers], _LAYERS)
    return lines(
        f"### {component.name}",
        imports(component.import_line) if component.import_line else "No import needed.",
        f"For {layers}, matched by {' and by '.join(VIAS[via] for via in use.vias)}.",
        _APPLIED.get(component.kind, ""),
        *(f"Note: {note}." for note in use.notes[:_LAYERS]),
        deprecation(component.deprecated),
        f"Only works inside {code(component.requires)}." if component.requires else "",
    )


def _fitted_props(uses: Sequence[_Use]) -> list[str]:
    """The fullest account within the budget. Overloads are left out before any prop of the first is."""
    components = [use.found.component for use in uses]
    for detail, overloads in (*((detail, None) for detail in LEVELS[1:]), (LEVELS[-1], 2)):
        props, room = [], _PROPS_BUDGET
        for component in components:
            props.append(_props(component, detail, overloads))
            if (room := room - len(props[-1])) < 0:
                break
        else:
            return props
    return [_props(component, LEVELS[-1], 1) for component in components]


def _props(component: Component, detail: Detail, overloads: int | None) -> str:
    writer, current = ParamWriter(detail, {}), current_signatures(component)
    shown = current[:overloads]
    return lines(
        *(writer.signature(each, f"Overload {n}" if len(current) > 1 else "Props") for n, each in enumerate(shown, 1)),
        f"getComponent has all {len(current)} overloads." if len(shown) < len(current) else "",
    )


def _use_data(use: _Use, with_props: bool) -> dict[str, Any]:
    component = use.found.component
    data = {"id": use.found.id, "name": component.name, "kind": component.kind, "import": component.import_line}
    signatures = [
        {"params": [without_blanks(param) for param in signature.params if not is_folded(param)]}
        for signature in current_signatures(component)
    ]
    extras = {"notes": use.notes, "requires": component.requires, "signatures": with_props and signatures}
    marks = {} if component.deprecated is None else {"deprecated": component.deprecated}
    return data | {"layers": use.layers, "via": use.vias} | marks | {key: item for key, item in extras.items() if item}
