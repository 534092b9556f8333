CHIP = "public struct Chip: View { public init(_ title: String, tone: Int = 0) {}\n init(state: Int) {} }\n"


def codes(parsed):
    return [each.code for each in parsed.components["Chip"].examples]


def test_doc_comments_come_first_then_the_shorter_preview(library):
    parsed = library(
        '/// A chip.\n///\n/// ```swift\n/// Chip("doc")\n/// ```\n///\n///     Chip("indented")\n'
        + CHIP
        + '@available(iOS 17, *)\n#Preview("Two") {\n    HStack {\n        Chip("a")\n        Chip("b")\n    }\n}\n'
        + 'struct Chip_Previews: PreviewProvider {\n    static var previews: some View {\n        Chip("c")\n'
        + "            .previewLayout(.sizeThatFits)\n    }\n}\n"
    )
    assert codes(parsed) == [
        'Chip("doc")',
        'Chip("indented")',
        'Chip("c")',
        'HStack {\n    Chip("a")\n    Chip("b")\n}',
    ]
    assert parsed.components["Chip"].examples[-1].title == "Two"
    assert (parsed.components["Chip"].doc, list(parsed.components), parsed.skipped) == ("A chip.", ["Chip"], [])


def test_a_preview_that_needs_a_hidden_helper_gives_its_plain_calls(library):
    parsed = library(
        CHIP + 'struct Stage: View {}\n#Preview { Stage { Chip("a", tone: 1).padding()\n Chip(sample) } }',
    )
    assert codes(parsed) == ['Chip("a", tone: 1).padding()']


def test_code_that_an_app_could_not_compile_is_no_example(library):
    parsed = library(
        '/// ```\n/// Chip("a", removed: 1)\n/// ```\n' + CHIP,
        "#Preview { Chip(state: 1) }",
        'extension View { func debugged() -> some View { self } }\n#Preview { Chip("a").debugged() }',
    )
    assert codes(parsed) == []


def test_a_previews_own_state_is_kept(library):
    parsed = library(CHIP + '#Preview {\n    @Previewable @State var title = "a"\n    Chip(title)\n}')
    assert codes(parsed) == ['@State var title = "a"\nChip(title)']


def test_a_call_that_starts_within_a_line_is_not_left_indented(library):
    preview = '#Preview {\n    Row {\n        model.view ?? Chip(\n            "a"\n        )\n    }\n}\n'
    assert codes(library(CHIP + preview)) == ['Chip(\n    "a"\n)']
