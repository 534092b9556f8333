import pytest

from ds_parsers.swiftui import library_root

VIEW = "public struct {}: View {{ public init({}) {{}} }}".format

UMBRELLA = {
    "Package.swift": """
        let name = "Acme"
        let targets: [Target] = [
            .target(name: name, dependencies: [.target(name: "Phone", condition: .when(platforms: [.iOS])), "Desk"]),
            .target(name: "Phone", dependencies: ["acme-core"], path: "Platforms/iOS", exclude: ["Old"]),
            .target(name: "Desk", path: "Platforms/macOS"),  // path: "Nowhere"
            .target(name: "acme-core"),
            .executableTarget(name: "Gallery"),
            .testTarget(name: "Checks", path: "Checks"),
        ]
        let package = Package(name: name, products: [.library(name: "AcmeKit", targets: [name])], targets: targets)
    """,
    "Sources/Acme/Exports.swift": "#if os(iOS)\n@_exported import Phone\n#else\n@_exported import Desk\n#endif",
    "Platforms/iOS/Bar.swift": "import acme_core\n" + VIEW("Bar", "tone: Tone"),
    "Platforms/iOS/Old/Legacy.swift": VIEW("Legacy", ""),
    "Platforms/macOS/Bar.swift": VIEW("Bar", "window: Int"),
    "Sources/acme-core/Tone.swift": "public enum Tone { case calm }\n" + VIEW("Dot", ""),
    "Sources/Gallery/Screen.swift": VIEW("Screen", ""),
    "Checks/Fixture.swift": VIEW("Fixture", ""),
    "Playpen/Stray.swift": VIEW("Stray", ""),
}


def xcode_project(name, product):
    return f'{{ A = {{ isa = PBXNativeTarget; name = "{name}"; productType = "com.apple.product-type.{product}"; }}; }}'


def test_the_import_is_the_product_that_re_exports_the_target(project):
    parsed = project(UMBRELLA)
    assert {name: each.import_line for name, each in parsed.components.items()} == {
        "Bar": "import Acme",
        "Dot": "import acme_core",
    }
    assert parsed.labels("Bar") == [["tone"], ["window"]]
    assert parsed.library.package.name == "Acme"
    assert "`AcmeKit` product" in parsed.library.package.setup[0]


def test_a_root_within_one_target_still_knows_its_siblings_types(project):
    parsed = project(UMBRELLA, root="Platforms/iOS")
    assert [(each.name, each.import_line) for each in parsed.library.components] == [("Bar", "import Acme")]
    assert parsed.params("Bar")["tone"].values == (".calm",)


def test_import_from_replaces_the_module(project):
    assert {each.import_line for each in project(UMBRELLA, import_from="Kit").library.components} == {"import Kit"}


def test_include_limits_components_but_not_the_types_they_use(project):
    parsed = project(UMBRELLA, include=["Platforms/iOS"])
    assert list(parsed.components) == ["Bar"]
    assert parsed.params("Bar")["tone"].closed


def test_a_target_that_the_manifest_computes_is_found_by_convention(project):
    parsed = project({"Package.swift": "let package = make()", "Sources/Tiles/Tile.swift": VIEW("Tile", "")})
    assert parsed.components["Tile"].import_line == "import Tiles"


def test_a_podspec_gives_the_module_version_and_install_line(project):
    parsed = project(
        {
            "Acme-UI.podspec": """
                Pod::Spec.new do |s|
                  s.name = 'Acme-UI'
                  s.version = "2.1.0"
                  s.source_files = 'UI/*/Classes/**/*.swift'
                end
            """,
            "UI/Tile/Classes/Tile.swift": VIEW("Tile", "")
            + "\npublic enum Fonts { public static func registerFonts() {} }",
            "Example/Screen.swift": VIEW("Screen", ""),
        }
    )
    package = parsed.library.package
    assert [(each.name, each.import_line) for each in parsed.library.components] == [("Tile", "import Acme_UI")]
    assert (package.name, package.version, package.install) == ("Acme-UI", "2.1.0", "pod 'Acme-UI'")
    assert "`Fonts.registerFonts()`" in package.setup[0]


def test_the_install_line_is_the_readmes_own_or_none(library):
    assert library(VIEW("Tile", "")).library.package.install == ""
    line = '.package(url: "https://example.com/acme.git", .upToNextMajor(from: "1.0.0"))'
    readme = f'.package(url: "https://example.com/other.git", from: "3.0.0")\n{line}'
    assert library(VIEW("Tile", ""), files={"README.md": readme}).library.package.install == line


def test_an_xcode_framework_is_imported_by_its_targets_name(project):
    files = {"K.xcodeproj/project.pbxproj": xcode_project("Acme Kit", "framework"), "Code/T.swift": VIEW("Tile", "")}
    assert project(files).components["Tile"].import_line == "import Acme_Kit"


def test_an_xcode_apps_views_need_no_import_even_when_public(project):
    parsed = project(
        {
            "Shop.xcodeproj/project.pbxproj": xcode_project("Shop", "application"),
            "Shop/Views.swift": VIEW("Tile", "") + "\nstruct Row: View {}",
            "ShopUITests/Probe.swift": "struct Probe: View {}",
        }
    )
    assert {name: each.import_line for name, each in parsed.components.items()} == {"Tile": "", "Row": ""}


def test_the_root_of_a_package_is_the_folder_of_its_library_targets(write):
    root = write(
        {
            "ui/Package.swift": 'Package(name: "UI", targets: [.target(name: "UI"), .testTarget(name: "UITests")])',
            "ui/Sources/UI/Tile.swift": VIEW("Tile", ""),
            "ui/Tests/UITests/Probe.swift": VIEW("Probe", ""),
            "net/Package.swift": 'Package(name: "Net", targets: [.target(name: "Net")])',
            "net/Sources/Net/Client.swift": "public struct Client {}",
            "app/Shop.xcodeproj/project.pbxproj": xcode_project("Shop", "application"),
            "app/Shop/Row.swift": "struct Row: View { let title: String }",
            "host/Host.xcodeproj/project.pbxproj": xcode_project("Host", "application"),
            "host/Host/Main.swift": "struct Main: View {}",
            "ui/SampleApp/Tour.xcodeproj/project.pbxproj": xcode_project("Tour", "application"),
            "ui/SampleApp/Tour/Page.swift": "struct Page: View { let title: String }",
        }
    ).resolve()
    assert library_root(root / "ui/Package.swift") == root / "ui/Sources/UI"
    assert library_root(root / "net/Package.swift") is None
    assert library_root(root / "app/Shop.xcodeproj/project.pbxproj") == root / "app"
    assert library_root(root / "host/Host.xcodeproj/project.pbxproj") is None
    assert library_root(root / "ui/SampleApp/Tour.xcodeproj/project.pbxproj") is None


def test_a_source_folder_that_the_manifest_never_names_is_no_target(library):
    parsed = library(VIEW("Tile", ""), files={"Sources/Sketchbook/Screen.swift": VIEW("Screen", "")})
    assert list(parsed.components) == ["Tile"]


def test_the_variable_that_picks_a_brand_is_part_of_the_set_up(library):
    kit = """
        public enum Brand { case north, south }
        public enum Kit {
            public static var theme: Brand = .south
            public private(set) static var lastBrand: Brand = .north
        }
    """
    assert library(VIEW("Tile", ""), kit).library.package.setup[1:] == (
        "Set `Kit.theme` at launch to `.north` or `.south`; token values are those of `.south`.",
    )


def test_targets_that_share_a_folder_are_told_apart_by_lists_declared_earlier(project):
    manifest = """
        let old = [
            "Legacy",  // "Fresh"
        ]
        let fresh: [String] = ["Fresh"]
        let package = Package(name: "Kit", targets: [
            .target(name: "Old", path: "Kit", sources: old),
            .target(name: "New", path: "Kit", sources: ["More"] + fresh),
        ])
    """
    parsed = project(
        {"Package.swift": manifest, "Kit/Legacy/A.swift": VIEW("A", ""), "Kit/Fresh/B.swift": VIEW("B", "")}
    )
    assert {name: each.import_line for name, each in parsed.components.items()} == {
        "A": "import Old",
        "B": "import New",
    }


@pytest.mark.parametrize("key", [":git =>", "git:"])
def test_a_podspec_gives_the_repository_in_either_hash_syntax(library, key):
    podspec = f"s.name = 'Acme'\ns.version = '2.1.0'\ns.source = {{ {key} 'https://example.com/acme.git' }}"
    parsed = library(VIEW("Tile", ""), files={"Acme.podspec": podspec})
    assert parsed.library.package.install == '.package(url: "https://example.com/acme.git", from: "2.1.0")'


def test_a_link_between_two_targets_is_not_reported(library, write):
    root = write({"Shared/Colors.m": "", "Sources/Acme/Tile.swift": ""})
    (root / "Sources/Acme/Colors.m").symlink_to(root / "Shared/Colors.m")
    assert library(VIEW("Tile", "")).skipped == []
