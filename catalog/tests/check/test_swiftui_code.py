import pytest

IMPORTS = "import SwiftUI\nimport AcmeKit\n"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('AKButton("a", colour: .loud) {}', "error unknown-prop: AKButton has no `colour`; use `tone`: .calm | .loud"),
        ("let view = AKSwitch()", "error missing-prop: AKSwitch needs `isOn`; add `isOn`: `Binding<Bool>`"),
        ("AcmeKit.AKSwitch.init(on: $a)", "error unknown-prop: AKSwitch has no `on`; use `isOn`"),
        ("AKSwitch(isOn: true)", "`isOn` of AKSwitch cannot be a boolean; pass a `Binding<Bool>`"),
        ("AKSwitch($a)", "error no-overload: AKSwitch has no place for an argument without a name here"),
        (
            'AKButton("a", action: {}, tone: .calm)',
            "no place for `tone` here; call it as `AKButton(_, tone?, radius?, action)`",
        ),
        ('AKButton("a", tone: b ? .calm : .angry) {}', "error invalid-value: `tone` of AKButton cannot be .angry"),
        ('AKButton("a", radius: .huge) {}', "warning invalid-value: `radius` of AKButton cannot be .huge"),
        ("AKCard(model: m) { }", "error missing-prop: AKCard needs `footer`"),
        ('AKCard(title: "a") { } footer: { }', "AKCard has no `title`; set `title` in `model`"),
        ('CardModel { $0.titel = "a" }', "error unknown-name: CardModel has no `titel`; use `title`"),
        ("AKCard(model: .init { $0.tone = .angry }) { } footer: { }", "error unknown-name: Tone has no `angry`"),
        ("AKSecret()", "error no-overload: AKSecret has no public initialiser"),
        ('Text("a")\n.bold()\n.akBadge(number: 1)', "error unknown-prop: akBadge has no `number`"),
        (
            "VStack(spacing: Spacing.huge) { }",
            "error unknown-token: Spacing has no `huge`; use one of `small`, `large`",
        ),
        ("@Environment(\\.theme) private var theme\nlet a = theme.color(.link)", "Role has no `link`"),
        ('Text("a").foregroundStyle(.akBrnd)', "warning unknown-token: Color has no `akBrnd`; use `akBrand`"),
        ("AKSlider(value: $a)", "error unknown-component: ios has no AKSlider"),
        ("AKSwich(isOn: $a)", "error unknown-component: ios has no AKSwich; use `AKSwitch`"),
        ('AKButton("a") {}.buttonStyle(.angry)', "warning unknown-name: Tone has no `angry`; use one of `calm`"),
        ("AKToast()", "error unknown-component: ios has no AKToast"),
        ("AKShadow.hard", "warning unknown-name: AKShadow has no `hard`"),
        ("AKTextField(text: $a).state(.failed)", "cannot be .failed; use .failed(message: String) | .idle"),
        ("AKSwitch(isOn: $a).state(.idle)", "error invalid-value: `state` of state cannot be .idle"),
        ("AKOrderSummary()", "warning unknown-component"),
        ("AKButton(icon: a)", "warning deprecated: This overload of AKButton is deprecated; Pass a title."),
        ("Color(red: 0, green: 170 / 255, blue: 119 / 255)", "is the value of a token; use `Color.akBrand`"),
        ('Text("é").padding(.top, 8)', "warning raw-value: 8 is the value of a token; use `Spacing.small`"),
        ('Toggle("a", isOn: $b)', "warning raw-primitive: ios has its own component for the platform's `Toggle`"),
    ],
)
def test_a_mistake_gives_one_finding_with_its_fix(findings, code, expected):
    (finding,) = findings("ios", IMPORTS + code)
    assert expected in finding


@pytest.mark.parametrize(
    "code",
    [
        'AKButton("a, \\(f(1, 2))", radius: .custom(2)) { go() }',
        "AKCard<Text, Text>(model: m) { } footer: { }",
        "AKCard(model: m, onTap: { }, content: { }) { }",
        "AKFlow(gap: 1) { }",
        'AKButton("a") {}.buttonStyle(.loud).buttonStyle(.plain); AKSwitch(isOn: $a).toggleStyle(.mine)',
        "import AcmeTouch\nAKSwitch(on: true)",
        'AKTextField(text: $a).state(.failed(message: "a"))',
        "AKLabel(frame: .zero); AKSpinnerStyle(rawValue: 1)",
        'SecureField("Password", text: $a)',
        "var toggle: AKSwitch { make() }\nfunc make() -> AKSwitch { fatalError() }",
        "if let a = b as? AKSwitch { }",
        "struct AKSwitch: View { }\nAKSwitch()",
        "extension AKSwitch { init() { self.init(isOn: .constant(true)) } }\nAKSwitch()",
        'extension Tone { static let sale = Tone.loud }\nAKButton("a", tone: .sale) {}',
        'Text("a").padding(.top).foregroundColor(.red); Color.mine; store.akBadge()',
        "CardModel { $0.title = names.map { $0.first } }",
        'Toggle("a", isOn: $b).toggleStyle(.acme)',
        "#if DEBUG\n// AKSwitch()\n#endif\nOrderSummary(id: 1)",
    ],
)
def test_right_or_unknowable_code_gives_no_finding(findings, code):
    assert findings("ios", IMPORTS + code) == []


def test_a_misspelt_module_is_an_error_and_a_forgotten_one_a_warning(findings):
    assert findings("ios", "import AcmeKits")[0].startswith("error wrong-import")
    assert findings("ios", "import SwiftUI\nAKSwitch(isOn: $a)") == [
        "warning missing-import: AKSwitch is not imported; add `import AcmeKit`"
    ]


def test_a_type_hides_the_module_of_its_name(findings):
    assert findings("nested", "import Orb\nOrb.Dial(turns: 1)") == []
    assert findings("nested", "import Orb\nOrb.Dial(turn: 1)")[0].startswith("error unknown-prop: Orb.Dial has no")
    assert findings("nested", "import Orb\nOrb.Knob()")[0].startswith("error unknown-component: Orb has no `Knob`")


def test_what_the_library_adds_to_a_type_of_swiftuis_needs_no_import(findings):
    assert findings("ios", "import SwiftUI\nColor.akBrand") == []
    assert "Color has no `akBrnd`; use `akBrand`" in findings("ios", "import SwiftUI\nColor.akBrnd")[0]


def test_an_invented_icon_is_not_answered_with_a_list_of_unrelated_ones(findings):
    assert "cannot be .bell; find one with searchIcons" in findings("ios", IMPORTS + "AKGlyphView(.bell)")[0]
    assert "cannot be .arow; use `.arrow`" in findings("ios", IMPORTS + "AKGlyphView(.arow)")[0]
