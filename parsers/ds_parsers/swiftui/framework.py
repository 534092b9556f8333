"""What SwiftUI itself offers, as far as reading a library needs it."""

import re
from collections.abc import Container

VIEW_PROTOCOLS = frozenset(
    "View Shape InsettableShape Layout ToolbarContent DynamicViewContent UIViewRepresentable NSViewRepresentable "
    "UIViewControllerRepresentable NSViewControllerRepresentable WKInterfaceObjectRepresentable".split()
)
MODIFIER_PROTOCOLS = frozenset({"ViewModifier", "AnimatableModifier", "EnvironmentalModifier", "GeometryEffect"})

STYLE_PROTOCOLS = {
    "ButtonStyle": ('Button("Title") {}', "buttonStyle"),
    "PrimitiveButtonStyle": ('Button("Title") {}', "buttonStyle"),
    "ToggleStyle": ('Toggle("Title", isOn: $isOn)', "toggleStyle"),
    "LabelStyle": ('Label("Title", systemImage: "star")', "labelStyle"),
    "TextFieldStyle": ('TextField("Title", text: $text)', "textFieldStyle"),
    "TextEditorStyle": ("TextEditor(text: $text)", "textEditorStyle"),
    "ProgressViewStyle": ("ProgressView(value: 0.5)", "progressViewStyle"),
    "GaugeStyle": ('Gauge(value: 0.5) { Text("Title") }', "gaugeStyle"),
    "MenuStyle": ('Menu("Title") { content }', "menuStyle"),
    "GroupBoxStyle": ("GroupBox { content }", "groupBoxStyle"),
    "DisclosureGroupStyle": ('DisclosureGroup("Title") { content }', "disclosureGroupStyle"),
    "LabeledContentStyle": ('LabeledContent("Title", value: "Value")', "labeledContentStyle"),
    "ControlGroupStyle": ("ControlGroup { content }", "controlGroupStyle"),
    "DatePickerStyle": ('DatePicker("Title", selection: $date)', "datePickerStyle"),
    "FormStyle": ("Form { content }", "formStyle"),
}
"""For each, a view that it styles and the modifier that applies it."""

CONTROLS = frozenset(
    "AsyncImage Button Chart ColorPicker ContentUnavailableView DatePicker DisclosureGroup Divider Form Gauge Grid "
    "GroupBox Image Label LabeledContent LazyHGrid LazyVGrid Link List Map Menu NavigationLink NavigationSplitView "
    "NavigationStack NavigationView PhotosPicker Picker ProgressView ScrollView Section SecureField ShareLink Slider "
    "Stepper TabView Table Text TextEditor TextField Toggle VideoPlayer".split()
)
"""The views that say what a component is. Stacks and shapes are in everything."""

VIEWS = CONTROLS | {"AnyView", "ModifiedContent", "HStack", "VStack", "ZStack", "Group", "ForEach"}

PRESENTATIONS = frozenset(
    "actionSheet alert confirmationDialog contextMenu fileImporter fullScreenCover inspector popover refreshable "
    "searchable sheet swipeActions toolbar".split()
)

KIT_VIEW = re.compile(
    r"(?:UI|NS|WK|MK)(?:[A-Z]\w*)?(?:View|Controller|Button|Label|Field|Control|Picker|Switch|Slider|Stepper|Bar|Cell)"
)
"""A UIKit, AppKit, WebKit or MapKit view or controller."""

_SWIFTUI_COUNTERPARTS = {
    **{f"{kit}{name}": name for kit in ("UI", "NS") for name in ("Color", "Font", "Image")},
    "Float": "CGFloat",
    "Double": "CGFloat",
}


def has_swiftui_twin(expression: str, expressions: Container[str]) -> bool:
    """True of `UIColor.brand` where there is also a `Color.brand`."""
    owner, _, rest = expression.partition(".")
    return owner in _SWIFTUI_COUNTERPARTS and f"{_SWIFTUI_COUNTERPARTS[owner]}.{rest}" in expressions
