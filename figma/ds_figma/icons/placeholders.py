"""Code that keeps the place of a picture which a person has to supply."""

import re

from ds_figma.framework import Framework

_MAX_NAME = 80
_NOT_INERT = re.compile(r"[^\w ./=,:+-]|(?<=-)-")
"""What is left cannot open or close a comment in any of the four languages, nor a span of Markdown."""

_TEMPLATES: dict[Framework, tuple[str, str]] = {
    "react": ("<div style={{{{ {size} }}}}>{{/* TODO: {todo} */}}</div>", "<div>{{/* TODO: {todo} */}}</div>"),
    "web": ('<div style="{size}"><!-- TODO: {todo} --></div>', "<div><!-- TODO: {todo} --></div>"),
    "compose": ("Box(Modifier{size}) /* TODO: {todo} */", "Box(Modifier) /* TODO: {todo} */"),
    "swiftui": ("Color.clear.frame({size}) /* TODO: {todo} */", "Color.clear /* TODO: {todo} */"),
}
"""With a size, and without."""
_LENGTHS: dict[Framework, tuple[str, str]] = {
    "react": ("{}: {:g}", ", "),
    "web": ("{}: {:g}px", "; "),
    "compose": (".{}({:g}.dp)", ""),
    "swiftui": ("{}: {:g}", ", "),
}
"""How one side's length is written, and what stands between two."""


def placeholder(framework: Framework, kind: str, layer: str, sides: dict[str, float]) -> str:
    """One line, safe wherever a view may stand. `sides` holds the width and the height, as far as they are known."""
    name = " ".join(_NOT_INERT.sub(" ", layer[:_MAX_NAME]).split())
    length, separator = _LENGTHS[framework]
    sized, unsized = _TEMPLATES[framework]
    size = separator.join(length.format(side, pixels) for side, pixels in sides.items())
    return (sized if size else unsized).format(size=size, todo=f"{kind} {name}".strip())
