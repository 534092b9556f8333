"""Turns Tailwind classes and style objects into plain facts."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from ds_figma.css_values import replace_variables, variables_in
from ds_figma.design import Fact
from ds_figma.export.utilities import LENGTHS, NOISE, NOISY_PREFIXES, PREFIXES, WHOLE
from ds_figma.scales import weight_of
from ds_parsers.names import words

Facts = dict[str, Fact]

_PIXELS_PER_STEP = 4
_UTILITY = re.compile(rf"(-?)({'|'.join(sorted(PREFIXES, key=len, reverse=True))})(?:-(.+))?")
_PROPERTY = re.compile(r"\[([a-z-]+):(.+)\]")
_HINT = re.compile(r"(color|length|family-name|number|weight|image|percentage):")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LENGTH = re.compile(r"[-.\d]|calc\(")
_COLORS = {"white": "#ffffff", "black": "#000000"}
_IGNORED_STYLES = ("font-variation-settings", "font-feature-settings", "mask", "transform-inner", "container-type")


def read_facts(classes: str, style: Mapping[str, object]) -> Facts:
    facts = {fact.name: fact for name in classes.split() if (fact := _read_class(name))}
    for key, value in style.items():
        name = "-".join(words(key))
        if not name.startswith(_IGNORED_STYLES):
            facts[name] = _bound(name, str(value))
    if size := facts.pop("size", None):
        facts = {side: replace(size, name=side) for side in ("width", "height")} | facts
    if direction := facts.pop("direction", None):
        facts["layout"] = Fact("layout", direction.value)
    return facts | _font(facts)


@lru_cache(maxsize=4096)
def _read_class(name: str) -> Fact | None:
    if name in NOISE or name.startswith(NOISY_PREFIXES):
        return None
    if name in WHOLE:
        return Fact(*WHOLE[name])
    if declared := _PROPERTY.fullmatch(name):
        return _bound(declared[1], _spaced(declared[2]))
    if not (utility := _UTILITY.fullmatch(name)):
        return Fact(name, "")
    sign, prefix, given = utility.groups("")
    hint = _HINT.match(given, 1)
    if given.startswith("[") and given.endswith("]"):
        value = _spaced(given[hint.end() if hint else 1 : -1])
    else:
        value = _from_scale(prefix, given)
    fact = _bound(PREFIXES[prefix], sign + value)
    return _told_apart(fact, hint[1] if hint else "")


def _spaced(value: str) -> str:
    """A class holds no space, so an underscore stands for one, except in a variable's name."""
    return re.sub(r"(--[^,)]*|\\_)|_", lambda found: found[1] or " ", value).replace("\\_", "_")


def _from_scale(prefix: str, step: str) -> str:
    is_number = _NUMBER.fullmatch(step)
    if prefix in LENGTHS:
        if fraction := re.fullmatch(r"(\d{1,2})/([1-9]\d?)", step):
            return f"{100 * int(fraction[1]) / int(fraction[2]):g}%"
        return f"{float(step) * _PIXELS_PER_STEP:g}px" if is_number else {"px": "1px", "full": "100%"}.get(step, step)
    if prefix.startswith("border") and (is_number or not step):
        return f"{step or 1}px"
    if is_number and prefix.startswith(("opacity", "scale")):
        return f"{float(step) / 100:g}"
    return f"{step}deg" if is_number and prefix == "rotate" else step


def _bound(name: str, value: str) -> Fact:
    variable = next(variables_in(value), None)
    if variable and variable.end - variable.start == len(value):
        return Fact(name, _COLORS.get(variable.fallback, variable.fallback), variable.name)
    return Fact(name, _COLORS.get(value, value))


def _told_apart(fact: Fact, hint: str) -> Fact:
    """Some prefixes stand for several properties, and the value says which."""
    plain = replace_variables(fact.value, lambda variable: variable.fallback)
    is_length = hint == "length" or bool(_LENGTH.match(plain))
    if fact.name == "color" and (is_length or re.fullmatch("xs|sm|base|lg|xl", plain)):
        return replace(fact, name="font-size")
    if fact.name == "font-family" and (is_length or hint in ("number", "weight")):
        return replace(fact, name="font-weight")
    if fact.name.startswith("border") and not is_length:
        return replace(fact, name=f"{fact.name}-color")
    if fact.name.startswith("gradient-") and is_length:
        return replace(fact, name=f"{fact.name}-at")
    if fact.name == "grow":
        return replace(fact, value=plain.partition(" ")[0])
    return fact


def _font(facts: Facts) -> Facts:
    """Figma writes a family as `'Inter:Semi Bold',sans-serif`, and does not always give the weight apart."""
    if not (font := facts.get("font-family")):
        return {}
    family, _, style = font.value.partition(",")[0].strip("'\"").partition(":")
    found = {"font-family": replace(font, value=family)}
    if "font-weight" not in facts and (weight := weight_of(style)):
        found["font-weight"] = Fact("font-weight", str(weight))
    if style.lower().endswith("italic"):
        found["font-style"] = Fact("font-style", "italic")
    return found
