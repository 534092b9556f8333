"""The Tailwind utilities that Figma writes, as tables."""

from ds_figma.scales import WEIGHTS

SIDES = {
    "": "",
    "x": "-x",
    "y": "-y",
    "t": "-top",
    "r": "-right",
    "b": "-bottom",
    "l": "-left",
    "s": "-start",
    "e": "-end",
}
_CORNERS = SIDES | {"tl": "-top-left", "tr": "-top-right", "br": "-bottom-right", "bl": "-bottom-left"}

NOISE = frozenset(
    """relative static block box-border content-stretch shrink-0 flex-none basis-0 min-w-px min-h-px min-w-0 min-h-0
    max-w-none not-italic pointer-events-none pointer-events-auto cursor-pointer isolate border-solid decoration-solid
    bg-clip-padding bg-no-repeat bg-center overflow-visible whitespace-pre-wrap text-left leading-[0] leading-[normal]
    decoration-from-font decoration-skip-ink-none rounded-[inherit] mb-0 p-0 px-0 py-0 pt-0 pr-0 pb-0 pl-0
    -webkit-box backdrop-filter filter""".split()
)
"""These make a browser behave as Figma's canvas does, and say nothing about the design."""
NOISY_PREFIXES = (
    "[word-break:",
    "[white-space-collapse:",
    "[text-underline-",
    "[text-decoration-skip",
    "css-",
    "mask-",
    "[--transform-inner",
)

WHOLE: dict[str, tuple[str, str]] = {
    "flex": ("layout", "row"),
    "inline-flex": ("layout", "row"),
    "grid": ("layout", "grid"),
    "inline-grid": ("layout", "grid"),
    "contents": ("layout", "group"),
    "flex-row": ("direction", "row"),
    "flex-col": ("direction", "column"),
    "flex-row-reverse": ("direction", "row-reverse"),
    "flex-col-reverse": ("direction", "column-reverse"),
    "flex-wrap": ("wrap", "yes"),
    "grow": ("grow", "1"),
    "absolute": ("position", "absolute"),
    "fixed": ("position", "fixed"),
    "sticky": ("position", "sticky"),
    "hidden": ("display", "none"),
    "italic": ("font-style", "italic"),
    "underline": ("text-decoration", "underline"),
    "line-through": ("text-decoration", "line-through"),
    "truncate": ("text-overflow", "ellipsis"),
    "text-ellipsis": ("text-overflow", "ellipsis"),
    "overflow-ellipsis": ("text-overflow", "ellipsis"),
    "text-nowrap": ("white-space", "nowrap"),
    "whitespace-pre": ("white-space", "nowrap"),
    "leading-none": ("line-height", "1"),
    "border-dashed": ("border-style", "dashed"),
    "border-dotted": ("border-style", "dotted"),
    "bg-cover": ("fit", "cover"),
    "bg-contain": ("fit", "contain"),
    "bg-clip-text": ("background-clip", "text"),
    **{case: ("text-transform", case) for case in ("uppercase", "lowercase", "capitalize")},
    **{f"text-{side}": ("text-align", side) for side in ("center", "right", "justify", "start", "end")},
    **{f"font-{name}": ("font-weight", str(weight)) for name, weight in WEIGHTS.items()},
}

LENGTHS: dict[str, str] = {
    "w": "width",
    "h": "height",
    "size": "size",
    "min-w": "min-width",
    "min-h": "min-height",
    "max-w": "max-width",
    "max-h": "max-height",
    "gap": "gap",
    "gap-x": "column-gap",
    "gap-y": "row-gap",
    "basis": "basis",
    "leading": "line-height",
    "indent": "text-indent",
    **{name: name for name in "left top right bottom inset inset-x inset-y translate-x translate-y".split()},
    **{f"p{short}": f"padding{side}" for short, side in SIDES.items()},
    **{f"m{short}": f"margin{side}" for short, side in SIDES.items()},
}
"""After these, a bare number counts steps of four pixels."""

PREFIXES: dict[str, str] = LENGTHS | {
    "items": "align",
    "justify": "justify",
    "self": "align-self",
    "content": "align-content",
    "flex": "grow",
    "bg": "background",
    "bg-gradient": "gradient",
    "bg-linear": "gradient",
    "bg-size": "background-size",
    "from": "gradient-from",
    "via": "gradient-via",
    "to": "gradient-to",
    "text": "color",
    "font": "font-family",
    "tracking": "letter-spacing",
    "whitespace": "white-space",
    "list": "list-style",
    "object": "fit",
    "aspect": "aspect-ratio",
    "z": "z-index",
    "grid-cols": "columns",
    "grid-rows": "rows",
    "col": "grid-column",
    "row": "grid-row",
    "shadow": "shadow",
    **{
        name: name
        for name in """opacity overflow overflow-x overflow-y rotate scale scale-x scale-y blur backdrop-blur order
        drop-shadow text-shadow mix-blend line-clamp skew-x skew-y justify-self place-items place-self""".split()
    },
    **{f"rounded-{short}".rstrip("-"): f"radius{corner}" for short, corner in _CORNERS.items()},
    **{f"border-{short}".rstrip("-"): f"border{side}" for short, side in SIDES.items()},
}
