from dataclasses import replace

import pytest

from ds_parsers.docs import read_docs
from ds_parsers.model import Component, Example
from ds_parsers.platforms import PLATFORMS
from ds_parsers.tree import SourceTree


def component(name, file="", module="@acme/ui"):
    return Component(name, "react", "", module, file or f"{name}/{name}.tsx", 1)


def read(root, *components, platform="react", **config):
    given = [component(each) if isinstance(each, str) else each for each in components]
    return read_docs(SourceTree(root, **config), given, PLATFORMS[platform])


def files(sections):
    return sorted({section.file for section in sections})


def fence(code, language="tsx"):
    return f"\n```{language}\n{code}\n```\n"


def test_housekeeping_files_are_read_only_when_the_config_names_them(write):
    names = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "AGENTS.md", "license.md", "Notice.md", "tests/a.md"]
    root = write(dict.fromkeys(names, "Text."))
    assert files(read(root, "Notice")[1]) == ["Notice.md", "README.md"]
    assert "CONTRIBUTING.md" in files(read(root, guidelines=[root / "CONTRIBUTING.md"])[1])


MONOREPO = {
    "package.json": "{}",
    "README.md": "# Shop\nStart the database first.",
    "docs/billing.md": "Invoices go out monthly.",
    "docs/table.md": "The orders table has an index.",
    "docs/install.md": "Add `@acme/ui` to the app.",
    "docs/button.md": "`Button` starts an action.",
    "docs/typography.md": "Two typefaces.",
    "docs/admin.md": fence('import { Button, Table } from "other-kit";\n<Table><Button /></Table>'),
    "docs/internal/plan.md": "Sell `@acme/ui`.",
    "packages/ui/README.md": "Our parts.",
    "packages/ui/src/index.ts": "",
    "rules/voice.md": "Be brief.",
}


def test_docs_above_the_root_count_only_where_they_are_about_the_library(write):
    assert files(read(write(MONOREPO) / "packages/ui/src", "Button", "Table")[1]) == [
        "../../../docs/button.md",
        "../../../docs/install.md",
        "../../../docs/typography.md",
        "../README.md",
    ]


def test_configured_guidelines_replace_the_docs_above_the_root(write):
    root = write(MONOREPO)
    assert files(read(root / "packages/ui/src", "Button", guidelines=[root / "rules"])[1]) == [
        "../../../rules/voice.md"
    ]


def test_an_installed_package_does_not_take_the_readme_of_the_app(write):
    package = "node_modules/@acme/ui"
    root = write({"package.json": "{}", "README.md": "Uses @acme/ui.", f"{package}/README.md": "Parts."})
    assert files(read(root / package, "Button")[1]) == ["README.md"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("DatePicker/README.md", "Text."),
        ("guide/03-date-pickers.md", "Text."),
        ("a.md", "# Date picker\nText."),
        ("a.md", "---\ntitle: Dates\ncomponents: Calendar, DatePicker\n---\nText."),
        ("a.md", "# All\n## DatePicker\nSee `DatePicker`."),
    ],
)
def test_a_page_is_joined_by_its_folder_file_title_front_matter_or_heading(write, file, text):
    assert read(write({file: text, "other.md": "Text."}), "DatePicker")[0][0].page == file


def test_a_house_prefix_need_not_be_in_the_title(write):
    assert read(write({"badge.md": "Text."}), "DsBadge", "DsCard")[0][0].page == "badge.md"


def test_a_part_shares_the_page_of_its_family_but_not_the_intro(write):
    root = write({"tabs.md": "Tabs switch between related views.\n\n## Parts\nPut `Tab` and `TabsList` inside."})
    joined, _ = read(root, "Tabs", "Tab", "TabsList", "TabsUnmentioned")
    assert [(each.page, each.page_intro) for each in joined] == [
        ("tabs.md", "Tabs switch between related views."),
        ("tabs.md", ""),
        ("tabs.md", ""),
        ("", ""),
    ]


@pytest.mark.parametrize(
    ("text", "intro"),
    [
        ("---\ndescription: Flags a state.\n---\nOther words go here.", "Flags a state."),
        ("A **chip** is [small](x), e.g. a tag. Two. Three. Four.", "A chip is small, e.g. a tag. Two. Three."),
        ("## Overview\nChips filter a long list. See the example below.", "Chips filter a long list."),
        ("## Examples\n### Basic\nUse a chip to show a filter.", "Use a chip to show a filter."),
        ("## Examples\n### Basic\nChips can be red or green.", ""),
        ("Animations have been added for chips.", ""),
        ("It comes in these variants:\n\n- small", ""),
    ],
)
def test_the_intro_says_what_the_component_is_for_or_nothing(write, text, intro):
    assert read(write({"chip.md": text}), "Chip")[0][0].page_intro == intro


def test_a_migration_guide_is_neither_page_nor_example(write):
    [chip], sections = read(write({"v2.md": "# Migrating to v2\n## Chip\n" + fence("<Chip old />")}), "Chip")
    assert (chip.page, chip.examples, len(sections)) == ("", (), 1)


def test_examples_really_use_the_component_and_the_best_come_first(write):
    blocks = {
        "Helper": fence("import x from './x';\n<Chip />"),
        "Short": fence("<Chip red />"),
        "Basic": fence("<Chip>Filter</Chip>"),
        "Don't": fence("<Chip wrong />"),
        "Others": fence("<ChipGroup /> // <Chip />") + fence("useRef<Chip>()") + fence("<Chip />", "html"),
    }
    page = "".join(f"## {title}{block}" for title, block in blocks.items())
    other = fence("<Chip />") + fence("import { Chip } from 'other-kit';\n<Chip />")
    own = replace(component("Chip"), examples=(Example("<Chip own />", "Own"),))
    [chip], _ = read(write({"chip.md": page, "forms.md": other}), own)
    assert [example.title for example in chip.examples] == ["Own", "Basic", "Short", "Helper", "forms"]


def test_at_most_five_examples_are_added(write):
    [chip], _ = read(write({"chip.md": "".join(fence(f"<Chip n={{{n}}} />") for n in range(9))}), "Chip")
    assert len(chip.examples) == 5


def test_a_block_may_point_at_a_file_within_the_project(write):
    page = fence("", 'ts file = "./Basic.tsx"') + fence("", 'ts file="../../out.tsx"') + fence("", 'ts file="No.tsx"')
    root = write({"ui/docs/chip.md": page, "ui/docs/Basic.tsx": "<Chip />\n", "out.tsx": "<Chip outside />"})
    tree = SourceTree(root / "ui")
    [chip], _ = read_docs(tree, [component("Chip")], PLATFORMS["react"])
    assert chip.examples == (Example("<Chip />", "chip", "docs/Basic.tsx"),)
    assert [skipped.file for skipped in tree.skipped] == ["docs/chip.md", "docs/No.tsx"]


def test_namesakes_each_get_their_own_page_and_examples(write):
    root = write({"Modal/Modal.md": fence("<Modal now />"), "old/Modal/Modal.md": fence("<Modal then />")})
    joined, _ = read(root, "Modal", component("Modal", "old/Modal/Modal.tsx", "@acme/ui/old"))
    assert [[example.code for example in each.examples] for each in joined] == [["<Modal now />"], ["<Modal then />"]]


def test_native_examples_are_calls_and_docc_catalogs_are_read(write):
    page = "# ``Chip``\nA compact label for filters." + fence("Chip { }", "swift") + fence("struct Chip {}", "swift")
    root = write({"Package.swift": "", "Sources/Kit/Chip.swift": "", "Sources/Kit.docc/Chip.md": page})
    [chip], _ = read(root / "Sources/Kit", component("Chip", module="Kit"), platform="swiftui")
    assert (chip.page_intro, [each.code for each in chip.examples]) == ("A compact label for filters.", ["Chip { }"])


def test_code_within_a_dont_tag_is_no_example(write):
    page = f"<Dont>{fence('<Chip wrong />')}</Dont>\n<Do>{fence('<Chip right />')}</Do>"
    [chip], _ = read(write({"chip.mdx": page}), "Chip")
    assert [example.code for example in chip.examples] == ["<Chip right />"]


@pytest.mark.parametrize(
    ("manifests", "root", "module", "ours", "theirs"),
    [
        ({"a/package.json": "{}", "maps/package.json": '{"name": "@x/maps"}'}, "a", "@x/a", "`@x/a`", "`@x/maps`"),
        ({"a/build.gradle": "", "maps/build.gradle": ""}, "a", "com.x.ds.a", "`com.x.ds:a:1`", "`com.x.ds:maps:1`"),
        ({"Sources/Kit/A.swift": "", "Sources/Maps/B.swift": ""}, "Sources/Kit", "Kit", "`Kit`", "`import Maps`"),
    ],
)
def test_a_shared_readme_loses_its_sections_about_other_packages(write, manifests, root, module, ours, theirs):
    sections = {
        "# Repo": "Welcome.",
        "## Ours": f"Add {ours}.",
        "## Next": f"Soon {theirs}.",
        "### Dates": "In March.",
        "## Maps": "Pins.",
        "## Both": f"{ours} suits {theirs}.",
        "## Voice": "Be brief.",
    }
    readme = "\n".join(f"{heading}\n{text}" for heading, text in sections.items())
    folder = write({"Package.swift": "", "README.md": readme, **manifests})
    chip = component("Chip", module=module)
    assert [each.headings[-1] for each in read(folder / root, chip)[1]] == ["Repo", "Ours", "Both", "Voice"]
    assert len(read(folder / root, chip, guidelines=[folder / "README.md"])[1]) == len(sections)


def test_a_section_about_the_showcase_app_is_kept(write):
    readme = "# Kit\nAdd `com.x.kit`.\n## Try it\nInstall com.x.showcase."
    root = write({"settings.gradle": "", "README.md": readme, "ui/build.gradle": ""})
    write({"app/build.gradle": 'namespace "com.x.showcase"\napplicationId "com.x.showcase"'})
    assert len(read(root / "ui", component("Chip", module="com.x.kit"))[1]) == 2
