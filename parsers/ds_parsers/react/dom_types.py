"""The types of the DOM attributes that components most often pick by name."""

from ds_parsers.react.dom import elements_of, has_attribute
from ds_parsers.react.types import BOOLEAN, NUMBER, STRING, Array, Type, Unresolved, known, union

_BY_TYPE: dict[Type, str] = {
    BOOLEAN: "autoFocus checked defaultChecked disabled hidden multiple noValidate open readOnly required",
    STRING: "alt aria-describedby aria-details aria-label aria-labelledby className form href htmlFor id lang name "
    "pattern placeholder rel src title",
    NUMBER: "cols colSpan maxLength minLength rows rowSpan tabIndex",
    union((NUMBER, STRING)): "max min step",
    union((STRING, NUMBER, Array(known(STRING)))): "defaultValue value",
    Unresolved("CSSProperties"): "style",
}
_TYPES = {name: type_ for type_, names in _BY_TYPE.items() for name in names.split()}
_HANDLERS = {
    "onBlur": "Focus",
    "onChange": "Change",
    "onClick": "Mouse",
    "onFocus": "Focus",
    "onKeyDown": "Keyboard",
    "onKeyUp": "Keyboard",
    "onMouseEnter": "Mouse",
    "onMouseLeave": "Mouse",
}
_CONTROLS = {"button": "Button", "input": "Input", "select": "Select", "textarea": "TextArea"}


def attribute_type(element: str | None, name: str) -> Type | None:
    if not element or not has_attribute(element, name):
        return None
    if name not in _HANDLERS:
        return _TYPES.get(name)
    first, *others = elements_of(element)
    target = f"<HTML{_CONTROLS[first]}Element>" if first in _CONTROLS and not others else ""
    return Unresolved(f"{_HANDLERS[name]}EventHandler{target}")
