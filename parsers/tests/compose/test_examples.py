TAG = "@Composable fun Tag(text: String) {}\n"


def test_a_preview_loses_its_private_wrapper_and_its_theme(parse):
    parsed = parse(f"""
        {TAG}
        @Composable private fun Frame(content: @Composable () -> Unit) {{}}
        @Preview @Composable private fun TagPreview() = AcmeTheme {{
            Frame {{
                Tag("New")
            }}
        }}
    """)
    assert parsed.examples("Tag") == ['Tag("New")']


def test_a_preview_that_delegates_shows_the_function_it_calls(parse):
    code = '@Preview @Composable fun TagPreview() { Demo() }\n@Composable private fun Demo() { Tag("a") }'
    assert parse(TAG + code).examples("Tag") == ['Tag("a")']


def test_a_call_that_needs_nothing_private_is_taken_out_of_a_preview_that_does(parse):
    code = 'private val long = lorem()\n@Preview @Composable fun TagPreview() { Tag(long)\nTag("b") }'
    assert parse(TAG + code).examples("Tag") == ['Tag("b")']


def test_a_private_constant_is_written_out(parse):
    code = 'private const val STUB = "Hi"\n@Preview @Composable fun TagPreview() { Tag(STUB) }'
    assert parse(TAG + code).examples("Tag") == ['Tag("Hi")']


def test_a_call_of_a_private_overload_is_no_example(parse):
    code = "@Composable private fun Tag(content: @Composable () -> Unit) {}\n@Preview @Composable fun P() { Tag { } }"
    assert parse(TAG + code).examples("Tag") == []


def test_kdoc_code_comes_before_previews(parse):
    doc = '/**\n * A tag.\n * ```\n * Tag("from the doc")\n * ```\n */\n'
    parsed = parse(doc + TAG + '@Preview @Composable fun TagPreview() { Tag("p") }')
    assert parsed.examples("Tag") == ['Tag("from the doc")', 'Tag("p")']


def test_a_sample_is_found_in_a_sibling_module(parse):
    parsed = parse(
        {
            "settings.gradle.kts": "",
            "ui/src/main/kotlin/Tag.kt": "package acme\n/** @sample acme.samples.TagSample */\n" + TAG,
            "ui-samples/src/main/kotlin/S.kt": 'package acme.samples\n@Composable fun TagSample() {\n    Tag("s")\n}',
        },
        root="ui/src",
    )
    (example,) = parsed.components["Tag"].examples
    assert (example.code, example.title, example.file) == (
        'Tag("s")',
        "TagSample",
        "../../ui-samples/src/main/kotlin/S.kt",
    )
    assert list(parsed.components) == ["Tag"]


def test_a_preview_in_the_debug_source_set_is_an_example(parse):
    preview = '@Preview @Composable fun TagPreview() { Tag("d") }'
    assert parse({"src/main/kotlin/Tag.kt": TAG, "src/debug/kotlin/P.kt": preview}).examples("Tag") == ['Tag("d")']
