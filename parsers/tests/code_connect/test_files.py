import json

import pytest

CHIP = "export function Chip(props: { label: string }) { return <span />; }"


def connect(component, url="https://figma.com/design/KEY?node-id=1-2"):
    return f'figma.connect({component}, "{url}");'


def config(**settings):
    return json.dumps({"codeConnect": settings})


def test_files_beside_the_library_are_found_by_the_configs_patterns(read):
    files = {
        "figma.config.json": config(include=["/src/figma/**/*.{tsx,jsx}", "../*"], exclude=["src/figma/old/*"]),
        "src/ui/Chip.tsx": CHIP,
        "src/figma/forms/Chip.figma.jsx": connect("Chip"),
        "src/figma/old/Tag.figma.tsx": connect("Tag"),
        "src/app/Card.figma.tsx": connect("Card"),
    }
    library, skipped = read(files, folder="src/ui")
    assert [(each.component, each.file) for each in library.connections] == [("Chip", "../figma/forms/Chip.figma.jsx")]
    assert skipped == {}


def test_the_longest_placeholder_is_substituted_first_and_stays_as_the_title(read):
    substitutions = {
        "CHIP": "https://figma.com/design/A?node-id=1-1",
        "CHIP_SET": "https://figma.com/design/B?node-id=2-2",
    }
    files = {
        "figma.config.json": config(documentUrlSubstitutions=substitutions),
        "a.figma.tsx": connect("A", "CHIP_SET"),
    }
    (found,) = read(files)[0].connections
    assert (found.url, found.title) == (substitutions["CHIP_SET"], "CHIP_SET")


def test_an_installed_package_keeps_its_own_files_under_an_apps_config(read):
    files = {
        "figma.config.json": config(include=["src/**"]),
        "src/Tag.figma.tsx": connect("Tag"),
        "node_modules/kit/Chip.figma.tsx": connect("Chip"),
    }
    assert [each.component for each in read(files, folder="node_modules/kit")[0].connections] == ["Tag", "Chip"]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("figma.config.json", "{", "is not a Code Connect config"),
        ("figma.config.json", config(include="src"), "include"),
        ("a.figma.batch.json", "[" * 100_000, "is not a Code Connect batch"),
        ("a.figma.batch.json", '{"templateFile": "../a.figma.batch.ts", "components": []}', "outside the repository"),
        ("a.figma.batch.json", '{"templateFile": "notes.txt", "components": []}', "does not end in"),
        ("a.figma.ts", "// component=Chip\nexport default {};", "no `// url=` line"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named_with_its_fault_and_the_others_are_read(read, name, text, reason):
    library, skipped = read({name: text, "Chip.figma.tsx": connect("Chip")})
    assert reason in skipped[name]
    assert [each.component for each in library.connections] == ["Chip"]


def test_a_pattern_whose_braces_multiply_is_refused(read):
    assert "alternatives" in read({"figma.config.json": config(include=["{a,b}" * 40])})[1]["figma.config.json"]


@pytest.mark.parametrize(
    ("platform", "files"),
    [
        ("compose", {"A.kt": "@Composable fun Chip() {}", "A.figma.kt": "@Composable fun Sample(a: Int) {}"}),
        (
            "swiftui",
            {
                "A.swift": "public struct Chip: View { public init() {} }",
                "A.figma.swift": "public struct Sample: View { public init() {} }",
            },
        ),
    ],
)
def test_the_helpers_in_a_code_connect_file_are_no_components(read, platform, files):
    assert [component.name for component in read(files, platform)[0].components] == ["Chip"]
