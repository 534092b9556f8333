"""Libraries as they are published: many entry points, many packages, and icons and tokens kept apart."""

import pytest

PEERS = {"peerDependencies": {"react": "*"}}
SVG = '<svg viewBox="0 0 8 8"><path d="M0 0h8"/></svg>'


def components(*names):
    return "".join(f"export const {name} = () => <b />;" for name in names)


def offered(parsed):
    return {(component.module, component.name) for component in parsed.library.components}


def icons(parsed):
    return {icon.expression: icon.import_line for icon in parsed.library.icons}


def test_a_listing_of_every_built_file_is_not_the_api(project):
    inner = {f"lib/part{number}": components(f"Inner{number}") for number in range(25)}
    exports = {".": "./lib/index.js", "./next": "./lib/next.js"} | {f"./{name}": f"./{name}.js" for name in inner}
    files = inner | {"lib/index": components("Button"), "lib/next": components("Sheet")}
    parsed = project({"package.json": {"name": "kit", "exports": exports}} | {f"{k}.js": v for k, v in files.items()})
    assert offered(parsed) == {("kit", "Button"), ("kit/next", "Sheet")}


@pytest.mark.parametrize(("subpath", "repeats"), [("lazy", 0), ("v2", 12)])
def test_another_build_of_the_main_entry_point_offers_only_what_it_adds(project, subpath, repeats):
    names = [f"Part{number}" for number in range(12)]
    manifest = {"name": "kit", "exports": {".": "./index.js", f"./{subpath}": "./other.js"}}
    parsed = project({"package.json": manifest, "index.js": components(*names), "other.js": components(*names, "New")})
    assert {name for module, name in offered(parsed) if module != "kit"} == {"New", *names[:repeats]}


def test_an_installed_scope_is_one_library_of_the_packages_that_the_app_depends_on(project):
    def package(name, source, **more):
        manifest = {"name": f"@acme/{name}", "version": "2.0.0", "main": "index.js", **PEERS, **more}
        return {f"node_modules/@acme/{name}/package.json": manifest, f"node_modules/@acme/{name}/index.js": source}

    parsed = project(
        {
            "package.json": {"name": "app", "dependencies": {"@acme/buttons": "2", "@acme/forms": "2"}},
            **package("buttons", components("Button")),
            **package("forms", components("Input", "AcmeProvider"), style="forms.css"),
            **package("inner", components("Focus")),
            "node_modules/@acme/forms/forms.css": ":root { --gap: 4px }",
        },
        root="node_modules/@acme",
    )
    assert offered(parsed) == {("@acme/buttons", "Button"), ("@acme/forms", "Input"), ("@acme/forms", "AcmeProvider")}
    package = parsed.library.package
    assert (package.version, package.install) == ("2.0.0", "npm install @acme/forms @acme/buttons")
    assert [step.partition("`")[2] for step in package.setup] == [
        'import "@acme/forms/forms.css";`',
        '<AcmeProvider>`: `import { AcmeProvider } from "@acme/forms";`',
    ]
    assert parsed.library.tokens[0].import_line == 'import "@acme/forms/forms.css";'


def test_a_stylesheet_is_part_of_the_set_up_whatever_its_subpath_is_called(project):
    manifest = {"name": "kit", "exports": {".": "./index.js", "./tokens": "./dist/t.css"}}
    parsed = project({"package.json": manifest, "index.js": components("Chip"), "dist/t.css": ":root { --gap: 4px }"})
    assert parsed.library.package.setup == ('Import the stylesheet once: `import "kit/tokens";`',)


def test_tokens_of_another_package_are_imported_from_it(project, tmp_path):
    parsed = project(
        {
            "package.json": {"workspaces": ["*"]},
            "ui/package.json": {"name": "@acme/ui", "main": "index.js"},
            "ui/index.js": components("Chip"),
            "css/package.json": {"name": "@acme/css", "exports": {"./*": "./*", ".": "./all.css"}},
            "css/all.css": ":root { --gap: 4px }",
            "tokens/package.json": {"name": "@acme/tokens", "main": "index.js"},
            "tokens/index.js": 'export const colors = { ink: "#111111", paper: "#ffffff" };',
        },
        root="ui",
        tokens=[tmp_path / "css", tmp_path / "tokens"],
    )
    assert {token.expression: token.import_line for token in parsed.library.tokens} == {
        "var(--gap)": 'import "@acme/css";',
        "colors.ink": 'import { colors } from "@acme/tokens";',
        "colors.paper": 'import { colors } from "@acme/tokens";',
    }


def test_a_theme_has_the_values_of_its_script_in_another_build_folder(project):
    parsed = project(
        {
            "package.json": {"name": "kit", "types": "types/index.d.ts", "module": "esm/index.js"},
            "types/index.d.ts": "export { default as THEME } from './theme';",
            "types/theme.d.ts": "interface T { space: { s: string } } declare const theme: T; export default theme;",
            "esm/theme.js": "const t = { space: { s: '4px' } }; export { t as default };",
        }
    )
    assert [(token.expression, token.values) for token in parsed.library.tokens] == [
        ("THEME.space.s", {"default": "4px"})
    ]


def test_an_icon_package_with_no_entry_point_is_imported_file_by_file(project, tmp_path):
    drawing = f"export default function Trash() {{ return {SVG}; }}"
    files = {"icons/package.json": {"name": "@acme/icons", **PEERS}}
    files |= {f"icons/{build}/Trash.js": drawing for build in ("cjs", "esm")}
    parsed = project(files | {"ui/Chip.tsx": components("Chip")}, root="ui", icons=[tmp_path / "icons"])
    assert icons(parsed) == {"<Trash />": 'import Trash from "@acme/icons/esm/Trash";'}


def test_icons_that_one_component_shows_by_name_are_offered_as_that_call_and_not_as_files(ui):
    names = " | ".join(f'"shape-{number}"' for number in range(40))
    parsed = ui(
        f"type Name = {names};"
        "export const CardIcon = (props: { icon: Name }) => <b />;"
        "export const Icon = (props: { icon: Name; label: string; size?: string }) => <b />;",
        {"src/icons/shape-1.svg": SVG},
    )
    assert len(parsed.library.icons) == 40
    assert icons(parsed)['<Icon icon="shape-1" label="" />'] == 'import { Icon } from "@acme/ui";'


@pytest.mark.parametrize(
    ("stem", "name"), [("{}-left", "{}LeftIcon"), ("{}_24", "{}"), ("{}", "Icon{}"), ("{}", "Unrelated{}")]
)
def test_an_unbuilt_icon_package_is_named_as_the_library_imports_it(project, tmp_path, stem, name):
    words = ("arrow", "caret", "chevron", "hand")
    used = ", ".join(name.format(word.title()) for word in words[:3])
    parsed = project(
        {
            "package.json": {"workspaces": ["*"]},
            "ui/package.json": {"name": "@acme/ui", "main": "index.tsx"},
            "ui/index.tsx": f'import {{ {used} }} from "@acme/icons";' + components("Chip"),
            "icons/package.json": {"name": "@acme/icons", "main": "dist/index.js"},
            **{f"icons/svg/{stem.format(word)}.svg": SVG for word in words},
        },
        root="ui",
        icons=[tmp_path / "icons"],
    )
    hand = name.format("Hand")
    expected = None if "Unrelated" in name else f'import {{ {hand} }} from "@acme/icons";'
    assert len(parsed.library.icons) == 4
    assert icons(parsed).get(f"<{hand} />") == expected


def test_an_unbuilt_icon_package_does_not_offer_a_generation_that_the_library_never_imports(project, tmp_path):
    stems = ("v2/arrow", "v2/caret", "v2/hand", "v2/brands/acme", "v1/bin")
    files = {
        "package.json": {"workspaces": ["*"]},
        "ui/package.json": {"name": "@acme/ui", "main": "index.tsx"},
        "ui/index.tsx": 'import { Arrow, Caret, Hand } from "@acme/icons";' + components("Chip"),
        "icons/package.json": {"name": "@acme/icons", "main": "dist/index.js"},
        **{f"icons/{stem}.svg": SVG for stem in stems},
    }
    parsed = project(files, root="ui", icons=[tmp_path / "icons"])
    assert set(icons(parsed)) == {"<Arrow />", "<Caret />", "<Hand />", "<Acme />"}


@pytest.mark.parametrize(("exports", "file"), [({"./types": "./types.ts"}, "types.ts"), (None, "src/types.ts")])
def test_a_subpath_with_the_name_of_a_build_folder_is_not_the_package_s_main_file(project, exports, file):
    files = {
        "package.json": {"workspaces": ["*"]},
        "ui/package.json": {"name": "@acme/ui", "main": "index.tsx"},
        "ui/index.tsx": 'import { Gap } from "@acme/tokens/types"; export const Row = (p: { gap: Gap }) => <b />;',
        "tokens/package.json": {"name": "@acme/tokens", "exports": exports},
        "tokens/src/index.ts": "export const unrelated = 1;",
        f"tokens/{file}": 'export type Gap = "s" | "m";',
    }
    assert project(files, root="ui").props("Row")["gap"].values == ('"s"', '"m"')


def test_the_set_up_loads_the_theme_of_another_package_as_well_as_the_library_s_own_styles(project, tmp_path):
    files = {
        "package.json": {"workspaces": ["*"]},
        "ui/package.json": {"name": "@acme/ui", "main": "index.tsx"},
        "ui/index.tsx": components("Chip"),
        "ui/styles.css": ".chip { color: var(--ink) }",
        "tokens/package.json": {"name": "@acme/tokens"},
        "tokens/light.css": ":root { --ink: #111 }",
    }
    assert project(files, root="ui", tokens=[tmp_path / "tokens"]).library.package.setup == (
        'Import the stylesheet once: `import "@acme/tokens/light.css";`',
        'Import the stylesheet once: `import "@acme/ui/styles.css";`',
    )
