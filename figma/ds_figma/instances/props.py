"""Turns an instance's variant properties into props and values that the component really has."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ds_figma.layer_names import Words
from ds_figma.scales import plain_sizes
from ds_parsers.model import Component, Param, PropMapping, Signature
from ds_parsers.names import folded, words

Pairs = tuple[tuple[str, str], ...]

_FLAGS = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
_FLAG_PREFIXES = ("is", "has", "show")
_OPPOSITES = {"disabled": "enabled", "enabled": "disabled"}
KIND_NAMES = frozenset(
    "variant type kind style design appearance tone intent hierarchy emphasis priority property1".split()
)
"""Designers and developers choose freely among these for what sort of thing a component is."""
_LOOKS = frozenset("subtle inverse inverted outline outlined filled elevated tonal ghost compact inline".split())
"""A switch of such a name may pick another component. `Icon=true` does not make a `Button` an `IconButton`."""
_FLAG_TYPES = frozenset({"boolean", "Boolean", "Bool"})
_TEXT_TYPES = frozenset({"string", "String", "ReactNode", "React.ReactNode", "LocalizedStringKey"})
_NUMBER_TYPES = frozenset({"number", "Int", "Long"})
_PROSE_NAMES = frozenset("label title subtitle text description placeholder message hint helper caption value".split())
"""Any text will do for these. For a `size` or an `icon` that takes a string, only some would."""
_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]*)")
_UNPORTABLE = re.compile(r'[\x00-\x1f"\\]|\$[^\s\d]')
"""What JSX, Kotlin and Swift do not escape alike."""
_ATTRIBUTES = {
    Param("disabled", "boolean"): ("button", "input", "select", "textarea", "fieldset"),
    Param("required", "boolean"): ("input", "select", "textarea"),
    Param("readOnly", "boolean"): ("input", "textarea"),
    Param("placeholder", "string"): ("input", "textarea"),
    Param("checked", "boolean"): ("input",),
}
"""Those that designs have variants for, with the elements that take them."""


@dataclass(frozen=True, slots=True)
class Props:
    given: Pairs = ()
    unmapped: Pairs = ()


def map_props(
    component: Component, properties: Mapping[str, str], mappings: Sequence[PropMapping], loose: Sequence[Words] = ()
) -> Props:
    """`loose` values come with no property's name, as `Primary` does in `Button/Primary`."""
    params = _params_of(component)
    given: dict[str, str] = {}
    unmapped = []
    for name, value in properties.items():
        connected = [mapping for mapping in mappings if folded(mapping.figma) == folded(name)]
        found = _by_connection(connected, value, params) if connected else _by_name(name, value, params)
        if found is None:
            unmapped.append((name, value))
        given |= found or {}
    for segment in loose:
        given = (_by_value(" ".join(segment), params) or {}) | given
    return Props(tuple(given.items()), tuple(unmapped))


def variant_key(value: str) -> str:
    """Code Connect reads Yes and On as true."""
    return _FLAGS.get(folded(value), folded(value)) or value


def has_flag(component: Component, name: Words) -> bool:
    """Whether a switch says that it is this, as `isInline` does. `hasIcon` says only what is in it."""
    flags = (words(p.name) for p in _params_of(component).values() if p.deprecated is None and _takes(p, _FLAG_TYPES))
    return any(flag in (name, ("is", *name)) for flag in flags)


def kinds_in(properties: Mapping[str, str]) -> dict[str, Words]:
    """What each property says of the sort of component: `Info` for `Type=Info`, and `Subtle` for `Subtle=true`."""
    return {
        name: words(value) if folded(name) in KIND_NAMES else (_flag_name(name),)
        for name, value in properties.items()
        if folded(name) in KIND_NAMES or (_flag_name(name) in _LOOKS and variant_key(value) == "true")
    }


def current_signatures(component: Component) -> Sequence[Signature]:
    return [each for each in component.signatures if each.deprecated is None] or component.signatures


def _params_of(component: Component) -> dict[str, Param]:
    """Those of the current overloads. Where several declare one name, the first that lists values counts."""
    signatures = current_signatures(component)
    params: dict[str, Param] = {}
    for param in sorted((p for each in signatures for p in each.params), key=lambda param: not param.values):
        params.setdefault(param.name, param)
    own = {_flag_name(name) for name in params}
    for attribute, elements in _ATTRIBUTES.items():
        is_taken = any(each.element in elements and attribute.name not in each.omitted for each in signatures)
        if is_taken and _flag_name(attribute.name) not in own:
            params[attribute.name] = attribute
    return params


def _by_connection(mappings: Sequence[PropMapping], value: str, params: dict[str, Param]) -> dict[str, str] | None:
    """A value that a mapping leaves out sets nothing. None where it asks for a prop or a value that does not exist."""
    found, is_lost = {}, False
    for mapping in mappings:
        code = {variant_key(known): code for known, code in mapping.values.items()}.get(variant_key(value))
        if mapping.values and code is None:
            continue
        param = params.get(mapping.prop)
        typed = param and (_checked(param, code) if code is not None else _typed(param, value))
        if typed:
            found[mapping.prop] = typed
        is_lost |= not typed
    return None if is_lost and not found else found


def _by_name(name: str, value: str, params: dict[str, Param]) -> dict[str, str] | None:
    current = [param for param in params.values() if param.deprecated is None]
    for param in current:
        is_checkable = param.values or not _takes(param, _TEXT_TYPES) or _PROSE_NAMES.intersection(words(name)[-1:])
        if folded(param.name) == folded(name) and is_checkable and (typed := _typed(param, value)):
            return {param.name: typed}
    if flag := _FLAGS.get(folded(value)):
        return _flag(name, flag == "true", params)
    if folded(name) in ("state", "status"):
        return _flag(value, True, params)
    if folded(name) in KIND_NAMES:
        return _by_value(value, {param.name: param for param in current if folded(param.name) in KIND_NAMES})
    return None


def _by_value(value: str, params: dict[str, Param]) -> dict[str, str] | None:
    """The one param that lists this value, or else the flag of this name."""
    listing = [
        (param, typed) for param in params.values() if param.deprecated is None and (typed := _listed(param, value))
    ]
    own = [(param, typed) for param, typed in listing if not param.inherited_from] or listing
    return {own[0][0].name: own[0][1]} if len(own) == 1 else None if own else _flag(value, True, params)


def _flag(name: str, is_on: bool, params: dict[str, Param]) -> dict[str, str] | None:
    flags = {_flag_name(p.name): p.name for p in params.values() if p.deprecated is None and _takes(p, _FLAG_TYPES)}
    for key, state in ((_flag_name(name), is_on), (_OPPOSITES.get(_flag_name(name)), not is_on)):
        if key in flags:
            return {flags[key]: json.dumps(state)}
    return None


def _flag_name(name: str) -> str:
    parts = words(name)
    return "".join(parts[1:] if len(parts) > 1 and parts[0] in _FLAG_PREFIXES else parts)


def _typed(param: Param, value: str) -> str | None:
    """A Figma value as a caller types it for this param."""
    if listed := _listed(param, value):
        return listed
    if _takes(param, _FLAG_TYPES) and (flag := _FLAGS.get(folded(value))):
        return flag
    if param.values or folded(value) in ("true", "false"):
        return None
    if _takes(param, _NUMBER_TYPES) and _INTEGER.fullmatch(number := value.removesuffix("px")):
        return number
    return (
        json.dumps(value, ensure_ascii=False) if _takes(param, _TEXT_TYPES) and not _UNPORTABLE.search(value) else None
    )


def _listed(param: Param, value: str) -> str | None:
    for spelling in (folded, lambda name: plain_sizes(" ".join(words(name)))):
        same = [known for known in param.values if spelling(_member(known)) == spelling(value) != ""]
        # A prop may take both `"green"` and `Color.green`. The literal needs no import.
        same = [known for known in same if known.startswith('"')] or same
        if len(same) == 1:
            return same[0]
    return None


def _checked(param: Param, code: str) -> str | None:
    """A connection's code, if the param takes it."""
    if listed := next((known for known in param.values if _member(known) == _member(code)), None):
        return listed
    if code in ("true", "false"):
        return code if _takes(param, _FLAG_TYPES) else None
    if code.startswith('"'):
        return code if not param.closed and _takes(param, _TEXT_TYPES) else None
    return code if not param.closed and _takes(param, _NUMBER_TYPES) and _INTEGER.fullmatch(code) else None


def _takes(param: Param, types: frozenset[str]) -> bool:
    return "=>" not in param.type and any(each.strip(" ?") in types for each in param.type.split("|"))


def _member(code: str) -> str:
    """`large` of `Size.large` and of `"large"`."""
    return code.strip("\"'") if code[:1] in "\"'-" or code[:1].isdigit() else code.rpartition(".")[2]
