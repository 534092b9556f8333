"""The params of each request that changes Figma. The plugin skips a wrong one in silence, so they are checked here."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

Fraction = Annotated[float, Meta(ge=0, le=1)]
Length = Annotated[float, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0)]


class Part(Struct, frozen=True, rename="camel", forbid_unknown_fields=True, omit_defaults=True):
    pass


class Color(Part, frozen=True):
    r: Fraction
    g: Fraction
    b: Fraction
    a: Fraction | None = None


class Stop(Part, frozen=True):
    position: Fraction
    color: Color


class Offset(Part, frozen=True):
    x: float
    y: float


class Effect(Part, frozen=True):
    type: Literal["DROP_SHADOW", "INNER_SHADOW", "LAYER_BLUR", "BACKGROUND_BLUR"]
    radius: Length | None = None
    color: Color | None = None
    offset: Offset | None = None
    spread: float | None = None
    visible: bool | None = None
    blend_mode: str | None = None


class LineHeight(Part, frozen=True):
    unit: Literal["PIXELS", "PERCENT", "AUTO"]
    value: Length | None = None


class Edit(Part, frozen=True):
    nodes: ClassVar[Literal["some", "one", "none", "any"]] = "some"
    """How many nodeIds it takes."""
    needs_param: ClassVar[bool] = False
    """Each param is optional, but with none it would do nothing."""


class Selection(Edit, frozen=True):
    nodes = "any"


class Visibility(Edit, frozen=True):
    visible: bool


class TextContent(Edit, frozen=True):
    text: str


class TextProperties(Edit, frozen=True):
    needs_param = True
    font_family: str | None = None
    font_style: str | None = None
    font_size: Positive | None = None
    letter_spacing: float | None = None
    line_height: Length | LineHeight | None = None
    text_align_horizontal: Literal["LEFT", "CENTER", "RIGHT", "JUSTIFIED"] | None = None
    text_align_vertical: Literal["TOP", "CENTER", "BOTTOM"] | None = None

    def __post_init__(self) -> None:
        if self.font_style and not self.font_family:
            raise ValueError("fontStyle needs fontFamily")


class Named(Edit, frozen=True):
    name: str | None = None


class Placed(Named, frozen=True):
    x: float | None = None
    y: float | None = None
    width: Positive | None = None
    height: Length | None = None
    rotation: float | None = None


class NodeProperties(Placed, frozen=True):
    needs_param = True
    opacity: Fraction | None = None


class SolidFill(Edit, frozen=True):
    color: Color


class GradientFill(Edit, frozen=True):
    gradient_stops: Annotated[list[Stop], Meta(min_length=2)]
    gradient_type: Literal["GRADIENT_LINEAR", "GRADIENT_RADIAL", "GRADIENT_ANGULAR", "GRADIENT_DIAMOND"] | None = None


class Effects(Edit, frozen=True):
    effects: list[Effect]


class Stroke(Edit, frozen=True):
    needs_param = True
    color: Color | None = None
    stroke_weight: Length | None = None
    stroke_align: Literal["INSIDE", "OUTSIDE", "CENTER"] | None = None


class AutoLayout(Edit, frozen=True):
    needs_param = True
    layout_mode: Literal["NONE", "HORIZONTAL", "VERTICAL"] | None = None
    padding_left: Length | None = None
    padding_right: Length | None = None
    padding_top: Length | None = None
    padding_bottom: Length | None = None
    item_spacing: float | None = None
    primary_axis_align_items: Literal["MIN", "CENTER", "MAX", "SPACE_BETWEEN"] | None = None
    counter_axis_align_items: Literal["MIN", "CENTER", "MAX", "BASELINE"] | None = None
    layout_wrap: Literal["NO_WRAP", "WRAP"] | None = None


class NewNode(Placed, frozen=True):
    nodes = "none"
    parent_id: str | None = None


class NewText(NewNode, frozen=True, kw_only=True):
    text: str
    font_family: str | None = None
    font_style: str | None = None
    font_size: Positive | None = None


class NewShape(NewNode, frozen=True):
    shape_type: Literal["RECTANGLE", "ELLIPSE", "LINE", "POLYGON", "STAR"] | None = None


class NewImage(NewNode, frozen=True, kw_only=True):
    image_data: Annotated[str, Meta(description="base64")]


class Reparent(Edit, frozen=True):
    parent_id: str
    index: Annotated[int, Meta(ge=0)] | None = None


class Motion(Edit, frozen=True):
    nodes = "one"


class AnimationStyle(Motion, frozen=True):
    style_id: str
    animation_style_data: dict[str, Any] | None = None


class StyleRemoval(Motion, frozen=True):
    animation_style_id: Annotated[str, Meta(description="all when left out")] | None = None


class TrackField(Motion, frozen=True):
    field: dict[str, Any]


class Track(TrackField, frozen=True):
    track: dict[str, Any]


class Timeline(Motion, frozen=True):
    timeline_id: str
    duration: Positive


EDITS: dict[str, type[Edit]] = {
    "set_node_visibility": Visibility,
    "set_text_content": TextContent,
    "set_text_properties": TextProperties,
    "set_node_properties": NodeProperties,
    "set_solid_fill": SolidFill,
    "set_gradient_fill": GradientFill,
    "set_effects": Effects,
    "set_stroke_properties": Stroke,
    "set_auto_layout": AutoLayout,
    "create_frame": NewNode,
    "create_text": NewText,
    "create_shape": NewShape,
    "create_image": NewImage,
    "duplicate_nodes": Edit,
    "reparent_nodes": Reparent,
    "group_nodes": Named,
    "ungroup_node": Edit,
    "delete_nodes": Edit,
    "set_selection": Selection,
    "scroll_and_zoom_into_view": Selection,
    "apply_animation_style": AnimationStyle,
    "remove_animation_style": StyleRemoval,
    "apply_manual_keyframe_track": Track,
    "remove_manual_keyframe_track": TrackField,
    "set_timeline_duration": Timeline,
}
