"""Entry points, import lines and module resolution."""

import json

import pytest

from ds_parsers.react import library_root

A = "export const A = () => <a />;"
USES_SHARED = "import { Shared } from '%s'; export const A = (props: Shared) => <a />;"
SHARED = "export interface Shared { shared: 1 }"


def lines(found):
    return sorted(component.import_line for component in found.library.components)


def test_renamed_and_default_exports_are_imported_by_their_public_name(ui):
    files = {"src/a.tsx": "export default function Inner() { return <a /> }", "src/b.tsx": A}
    found = ui("export { default as Card } from './a'; export { A as Chip } from './b.js';", files)
    assert lines(found) == ['import { Card } from "@acme/ui";', 'import { Chip } from "@acme/ui";']


def test_subpaths_count_and_the_main_entry_point_wins(project):
    exports = {
        "./a": "./dist/a.js",
        ".": {"import": {"types": "./dist/esm/index.d.ts"}},
        "./deprecated": "./dist/deprecated/index.js",
        "./parts/*": "./dist/parts/*.js",
        "./dist/*": "./dist/*",
        "./test-utils": "./dist/test-utils.js",
    }
    found = project(
        {
            "package.json": {"name": "kit", "exports": exports},
            "src/index.ts": "export * from './a'; export * as Menu from './parts/menu';",
            "src/a.tsx": A,
            "src/deprecated/index.tsx": "export const Old = () => <a />;",
            "src/parts/date-picker.tsx": "export default () => <a />;",
            "src/parts/menu.tsx": "export const Root = () => <a />;",
            "src/hidden.tsx": "export const Hidden = () => <a />;",
            "src/test-utils.tsx": "export const Stage = () => <a />;",
        }
    )
    assert lines(found) == [
        'import DatePicker from "kit/parts/date-picker";',
        'import { A } from "kit";',
        'import { Menu } from "kit";',
        'import { Old } from "kit/deprecated";',
    ]
    assert found["Old"].deprecated == ""


@pytest.mark.parametrize(
    ("root", "files"),
    [
        (".", ["src/forms/a.tsx", "src/b.tsx"]),
        ("src", ["forms/a.tsx", "b.tsx"]),
        ("src/forms", ["a.tsx"]),
        ("lib", ["index.d.ts"]),
    ],
)
def test_the_root_may_be_any_folder_of_a_package(project, root, files):
    package = {
        "package.json": {"name": "kit", "main": "cjs/kit.js", "types": "lib/index.d.ts"},
        "src/index.ts": "export * from './forms/a'; export * from './b';",
        "src/forms/a.tsx": A,
        "src/b.tsx": "export const B = () => <a />;",
        "lib/index.d.ts": "export declare const A: React.FC;",
    }
    found = project(package, root)
    assert [component.file for component in found.library.components] == files
    assert found["A"].import_line == 'import { A } from "kit";'


def test_an_apps_folder_is_imported_through_its_alias_without_stories_and_tests(project):
    files = {
        "package.json": {"name": "shop", "dependencies": {"react": "*"}},
        "tsconfig.json": '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
        "tsconfig.app.json": '{ // aliases\n "compilerOptions": { "paths": { "@/*": ["./src/*"], } } }',
        "src/components/ui/a.tsx": A,
        "src/components/ui/card/index.ts": "export * from './card';",
        "src/components/ui/card/card.tsx": "export const Card = () => <a />;",
        "src/components/ui/a.stories.tsx": "export const Primary = () => <a />;",
        "src/components/ui/__tests__/stage.tsx": "export const Stage = () => <a />;",
    }
    found = project(files, "src/components/ui")
    assert lines(found) == ['import { A } from "@/components/ui/a";', 'import { Card } from "@/components/ui/card";']
    assert found.library.package.install == ""


@pytest.mark.parametrize(("import_from", "specifier"), [(None, "./a"), ("@acme/ui", "@acme/ui"), ("~/ui", "~/ui/a")])
def test_a_bare_folder_is_read_file_by_file(project, import_from, specifier):
    assert lines(project({"a.tsx": A}, import_from=import_from)) == [f'import {{ A }} from "{specifier}";']


def test_include_and_exclude_choose_among_the_exports(project):
    files = {"index.ts": "export * from './a'; export * from './b'", "a.tsx": A, "b.tsx": A.replace("A", "B")}
    assert list(project(files, exclude=["a.tsx"])) == ["B"]


@pytest.mark.parametrize(
    ("specifier", "files"),
    [
        (
            "$types/shared",
            {
                "tsconfig.json": {"extends": "./config/base"},
                "config/base.json": {"compilerOptions": {"baseUrl": "..", "paths": {"$types/*": ["types/*"]}}},
                "types/shared.ts": SHARED,
            },
        ),
        (
            "dep/sub",
            {
                "node_modules/dep/package.json": {"name": "dep", "exports": {"./*": {"types": "./out/*.d.mts"}}},
                "node_modules/dep/out/sub.d.mts": SHARED,
            },
        ),
        (
            "dep",
            {
                "node_modules/dep/package.json": {"name": "dep"},
                "node_modules/dep/index.js": "",
                "node_modules/@types/dep/package.json": {"name": "@types/dep"},
                "node_modules/@types/dep/index.d.ts": f"export = Dep; declare namespace Dep {{ {SHARED} }}",
            },
        ),
        (
            "@acme/types",
            {
                "packages/types/package.json": {"name": "@acme/types", "types": "dist/index.d.ts"},
                "packages/types/src/index.ts": SHARED,
            },
        ),
    ],
    ids=["tsconfig paths", "exports map", "@types", "unbuilt workspace package"],
)
def test_types_are_followed_into_other_folders_and_packages(ui, specifier, files):
    assert list(ui(USES_SHARED % specifier, files).props("A")) == ["shared"]


def test_a_linked_package_is_followed(ui, write):
    store = "node_modules/.pnpm/dep@1/node_modules/dep"
    folder = write({f"{store}/package.json": '{"name": "dep"}', f"{store}/index.d.ts": SHARED})
    (folder / "node_modules/dep").symlink_to(folder / store)
    assert list(ui(USES_SHARED % "dep").props("A")) == ["shared"]


def test_a_symlink_out_of_the_project_is_not_followed(project, write):
    folder = write({"outside.tsx": A, "kit/index.ts": "export * from './a'; export const B = () => null"})
    (folder / "kit/a.tsx").symlink_to(folder / "outside.tsx")
    assert list(project({}, "kit")) == ["B"]


def test_a_namespace_of_types_does_not_hide_the_value_of_the_same_name(ui):
    index = """
        export { A } from './a';
        export declare namespace A { type Props = { a: 1 } }
        export const B = (props: import('./index').A.Props) => <a />;
    """
    found = ui(index, {"src/a.tsx": A})
    assert (set(found), list(found.props("B"))) == ({"A", "B"}, ["a"])


def test_exports_that_cannot_be_found_are_reported(ui):
    assert ui("export * from './gone'; export { Dialog } from 'absent';" + A).skipped == {
        ("src/index.tsx", "imports ./gone, which was not found"),
        ("src/index.tsx", "re-exports from absent, which is not installed"),
    }


@pytest.mark.parametrize(
    ("manifest", "file", "root"),
    [
        ({"main": "dist/index.js", "peerDependencies": {"react": "*"}}, "src/a.tsx", "src"),
        ({"dependencies": {"react": "*"}}, "src/components/ui/a.tsx", "src/components/ui"),
        ({"main": "index.js", "peerDependencies": {"react": "*"}}, "src/a.test.tsx", None),
        ({"main": "index.js", "dependencies": {"vue": "*"}}, "src/a.tsx", None),
    ],
)
def test_a_manifest_gives_the_folder_that_holds_its_components(write, manifest, file, root):
    folder = write({"package.json": json.dumps(manifest), file: A})
    assert library_root(folder / "package.json") == (root and folder / root)


def test_each_library_of_a_monorepo_is_imported_by_its_own_name(project):
    files = {
        "package.json": {"name": "mono", "private": True, "workspaces": ["packages/*", "site"]},
        "packages/a/package.json": {"name": "@acme/a", "main": "dist/index.js"},
        "packages/a/src/index.tsx": A,
        "site/package.json": {"name": "site"},
        "site/src/index.tsx": "export const Home = () => <a />;",
    }
    assert lines(project(files)) == ['import { A } from "@acme/a";']
