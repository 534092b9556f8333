"""Shapes that no one writes by hand. Work that grew with the square of their size would take minutes."""

from ds_parsers.swiftui import read_usage
from ds_parsers.swiftui.lexical import MAX_BRANCHES, branches

TAG = "public struct Tag: View { public init(look: Look0) {} }\n"


def test_a_comment_that_never_ends_is_reported_and_what_precedes_it_kept(library):
    parsed = library(TAG + "/* " * 100_000 + TAG.replace("Tag", "Lost"))
    assert list(parsed.components) == ["Tag"]
    assert parsed.skipped == [
        ("Sources/Acme/File0.swift", "has a comment that never ends; all after line 1 was left out")
    ]


def test_a_file_may_end_in_a_comment(library):
    assert library(TAG + "/* a /* b */ */", "// c /*", TAG.replace("Tag", "Pin") + "// d").skipped == []


def test_a_run_of_hashes_costs_nothing(library):
    assert list(library("#" * 200_000 + f"\n{TAG}").components) == ["Tag"]


def test_only_so_many_nested_conditions_are_kept():
    code = b"".join(b"#if A%d\n" % n for n in range(5000))
    assert branches(code).at(len(code)) == tuple(f"A{n}" for n in range(MAX_BRANCHES))


def test_a_view_is_known_below_a_long_chain_of_protocols(library):
    chain = "".join(f"public protocol P{n}: P{n + 1} {{}}\n" for n in range(300))
    assert list(library(chain, TAG.replace("View", "P0, View")).components) == ["Tag"]


def test_a_target_whose_name_no_folder_can_have_costs_only_itself(library):
    manifest = f'Package(name: "Acme", targets: [.target(name: "Acme"), .target(name: "{"a" * 5000}")])'
    assert list(library(TAG, files={"Package.swift": manifest}).components) == ["Tag"]


def test_a_package_within_a_package_is_not_read_again(library):
    manifest = 'Package(name: "Kit", targets: [.target(name: "Acme")], more: ' + "Package(" * 5000 + ")" * 5001
    assert library(TAG, files={"Package.swift": manifest}).library.package.name == "Kit"


def test_an_xcode_target_is_found_after_thousands_without_a_product(project):
    whole = '{isa = PBXNativeTarget; name = Kit; productType = "com.apple.product-type.framework.static";}'
    listing = "isa = PBXNativeTarget; name = a;" * 5000 + whole
    parsed = project({"Shop.xcodeproj/project.pbxproj": listing, "Kit/Tag.swift": TAG})
    assert parsed.components["Tag"].import_line == "import Kit"


def test_the_members_of_nested_extensions_are_the_apps_own():
    code = "".join(f"extension A {{ var v{n} = 1\n" for n in range(5000)) + "}" * 5000
    assert {"v0", "v4999"} <= read_usage(code, "a.swift").declared
