"""What SwiftUI itself offers, as far as reading a library needs it."""

import re
from collections.abc import Container

FIGMA_CONNECT = "FigmaConnect"
"""A view that conforms to this is an example for Figma."""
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

STYLE_MODIFIERS = frozenset(modifier for _, modifier in STYLE_PROTOCOLS.values())
STYLES = tuple(
    "automatic bordered borderedProminent borderless button card checkbox circular compact default glass "
    "glassProminent graphical grouped iconOnly linear link plain roundedBorder switch titleAndIcon titleOnly "
    "wheel".split()
)
"""What SwiftUI's own styles are called after a dot."""
_OWN_STYLES = frozenset(f"{style[0].upper()}{style[1:]}{kind}" for style in STYLES for kind in STYLE_PROTOCOLS)
_OTHER_VIEWS = frozenset(
    "ActionSheet Alert Canvas Capsule Circle Color ControlGroup EditButton Ellipse EmptyView GeometryReader "
    "GridRow LazyHStack LazyVStack LinearGradient MultiDatePicker OutlineGroup Path RadialGradient Rectangle "
    "RoundedRectangle ScrollViewReader Spacer Tab TimelineView ToolbarItem ViewThatFits WebView".split()
)

MODIFIERS = PRESENTATIONS | frozenset(
    "accentColor accessibilityAction accessibilityAddTraits accessibilityElement accessibilityFocused "
    "accessibilityHidden accessibilityHint accessibilityIdentifier accessibilityLabel accessibilityValue "
    "alignmentGuide allowsHitTesting animation aspectRatio autocapitalization autocorrectionDisabled "
    "background backgroundStyle badge baselineOffset blendMode blur bold border brightness buttonBorderShape "
    "buttonStyle clipped clipShape colorMultiply colorScheme containerBackground containerRelativeFrame "
    "containerShape contentMargins contentShape contentTransition contrast controlSize coordinateSpace "
    "cornerRadius datePickerStyle defaultFocus dialogIcon disabled draggable drawingGroup dropDestination "
    "dynamicTypeSize edgesIgnoringSafeArea environment environmentObject fileExporter fill fixedSize "
    "focusable focused font fontDesign fontWeight fontWidth foregroundColor foregroundStyle formStyle frame "
    "gaugeStyle gesture glassEffect grayscale groupBoxStyle headerProminence help hidden highPriorityGesture "
    "hoverEffect id ignoresSafeArea imageScale indexViewStyle inset interactiveDismissDisabled italic kerning "
    "keyboardShortcut keyboardType labelsHidden labelStyle layoutPriority lineLimit lineSpacing "
    "listRowBackground listRowInsets listRowSeparator listStyle mask matchedGeometryEffect menuStyle "
    "minimumScaleFactor modifier monospaced multilineTextAlignment navigationBarBackButtonHidden "
    "navigationBarHidden navigationBarItems navigationBarTitle navigationBarTitleDisplayMode "
    "navigationDestination navigationSubtitle navigationTitle navigationViewStyle offset onAppear onChange "
    "onDelete onDisappear onDrag onDrop onGeometryChange onHover onKeyPress onLongPressGesture onMove "
    "onOpenURL onPreferenceChange onReceive onSubmit onTapGesture opacity overlay padding photosPicker "
    "pickerStyle position preference preferredColorScheme presentationBackground presentationCornerRadius "
    "presentationDetents presentationDragIndicator progressViewStyle redacted renderingMode resizable "
    "rotation rotationEffect safeAreaInset safeAreaPadding saturation scale scaledToFill scaledToFit "
    "scaleEffect scrollContentBackground scrollDisabled scrollDismissesKeyboard scrollIndicators "
    "scrollPosition sensoryFeedback shadow simultaneousGesture size statusBar statusBarHidden strikethrough "
    "stroke strokeBorder submitLabel symbolEffect symbolRenderingMode symbolVariant tabItem tableStyle "
    "tabViewStyle tag task textCase textContentType textEditorStyle textFieldStyle "
    "textInputAutocapitalization textSelection tint toggleStyle toolbarBackground tracking transaction "
    "transform transition trim truncationMode underline zIndex".split()
)
"""SwiftUI's own, which a library may overload. A call of one of these is not checked."""

KIT_VIEW = re.compile(
    r"(?:UI|NS|WK|MK)(?:[A-Z]\w*)?(?:View|Controller|Button|Label|Field|Control|Picker|Switch|Slider|Stepper|Bar|Cell)"
)
"""A UIKit, AppKit, WebKit or MapKit view or controller."""

_SWIFTUI_COUNTERPARTS = {
    **{f"{kit}{name}": name for kit in ("UI", "NS") for name in ("Color", "Font", "Image")},
    "Float": "CGFloat",
    "Double": "CGFloat",
}


def is_swiftuis(name: str) -> bool:
    """Whether SwiftUI has a view or a style of this name."""
    return name in VIEWS or name in _OTHER_VIEWS or name in _OWN_STYLES


def has_swiftui_twin(expression: str, expressions: Container[str]) -> bool:
    """True of `UIColor.brand` where there is also a `Color.brand`."""
    owner, _, rest = expression.partition(".")
    return owner in _SWIFTUI_COUNTERPARTS and f"{_SWIFTUI_COUNTERPARTS[owner]}.{rest}" in expressions
