"""What init makes of apps and monorepos."""

import json

import pytest

from ds_indexer.config import load_config
from ds_indexer.errors import DsError

CONTROLS = ("Button", "Checkbox", "Dialog", "Input", "Select", "Tabs")
SVG = '<svg viewBox="0 0 8 8"><path d="M0 0h8"/></svg>'


def package(folder, name, source="", **fields):
    manifest = {"name": name, "main": "index.jsx", "peerDependencies": {"react": "*"}, **fields}
    return {f"{folder}/package.json": json.dumps(manifest), f"{folder}/index.jsx": source}


def components(*names, body="<b />"):
    return "".join(f"export const {name} = () => {body};" for name in names)


def app(*dependencies, folder="."):
    return {
        f"{folder}/package.json": json.dumps({"dependencies": dict.fromkeys(("react", *dependencies), "*")}),
        f"{folder}/.gitignore": "node_modules",
    }


@pytest.fixture
def init(run):
    def projects(root):
        output = run(root, "init")
        return load_config(root / "ds-mcp.toml").settings.projects, output

    return projects


def test_an_app_gets_its_installed_design_system_with_its_icons_and_stylesheet_and_not_its_router(init, write):
    root = write(
        app("@acme/core", "@acme/icons", "@acme/css", "router")
        | package("node_modules/@acme/core", "@acme/core", components(*CONTROLS))
        | package("node_modules/@acme/icons", "@acme/icons", components(*(f"Shape{n}" for n in range(6)), body=SVG))
        | package("node_modules/router", "router", components("Link", "Switch", "Route", "Outlet", "Form"))
        | {
            "node_modules/@acme/css/package.json": '{"name": "@acme/css", "style": "all.css"}',
            "node_modules/@acme/css/all.css": ":root {" + "".join(f"--gap-{n}: {n}px;" for n in range(6)) + "}",
        }
    )
    [project], _ = init(root)
    assert (project.id, project.package, project.path) == ("acme-core", "@acme/core", None)
    assert (project.icons, project.tokens) == (("@acme/icons",), ("@acme/css/all.css",))


@pytest.mark.parametrize("is_linked", [False, True], ids=["npm", "pnpm"])
def test_the_installed_packages_of_one_scope_are_one_project(init, run, write, is_linked):
    parts = {"forms": CONTROLS[:3], "layout": CONTROLS[3:]}
    store = "node_modules/.pnpm/all@1/node_modules/@acme" if is_linked else "node_modules/@acme"
    root = write(app(*(f"@acme/{name}" for name in parts)))
    (root / "node_modules/@acme").mkdir(parents=True)
    for name, names in parts.items():
        write(package(f"{store}/{name}", f"@acme/{name}", components(*names)))
        if is_linked:
            (root / "node_modules/@acme" / name).symlink_to(root / store / name)
    [project], _ = init(root)
    assert project.package == "@acme"
    exported = map(json.loads, run(root, "export").splitlines())
    assert {(each["module"], each["name"]) for each in exported} == {
        (f"@acme/{part}", name) for part, names in parts.items() for name in names
    }


def test_a_package_that_only_a_nested_app_has_is_named_by_its_link_which_outlasts_an_upgrade(init, write):
    store = "node_modules/.pnpm/kit@1/node_modules/kit"
    root = write(app() | app("kit", folder="web") | package(store, "kit", components(*CONTROLS)))
    (root / "web/node_modules").mkdir()
    (root / "web/node_modules/kit").symlink_to(root / store)
    assert [project.path for project in init(root)[0]] == ["web/node_modules/kit"]


def monorepo():
    files = {"package.json": '{"workspaces": ["packages/*", "site"]}'}
    for name in CONTROLS:
        files |= package(f"packages/{name.lower()}", f"@acme/{name.lower()}", components(name))
    return files | app(folder="site") | {"site/components/Page.jsx": components(*(f"Page{n}" for n in range(5)))}


def test_a_package_for_each_component_is_one_project_and_the_docs_site_is_none(init, write):
    assert [project.path for project in init(write(monorepo()))[0]] == ["packages"]


def test_the_package_that_gathers_the_others_is_the_project(init, write):
    names = [f"@acme/{name.lower()}" for name in CONTROLS]
    source = "\n".join(f'export * from "{name}";' for name in names)
    hub = package("packages/all", "@acme/all", source, dependencies=dict.fromkeys(names, "*"))
    assert [project.path for project in init(write(monorepo() | hub))[0]] == ["packages/all"]


def test_a_token_package_that_is_not_built_is_pointed_out(init, write):
    files = package("ui", "@acme/ui", components(*CONTROLS)) | {
        "package.json": '{"workspaces": ["*"]}',
        "tokens/package.json": '{"name": "@acme/tokens", "main": "dist/tokens.css"}',
    }
    assert "build @acme/tokens" in init(write(files))[1]


def test_an_app_with_nothing_installed_is_told_to_install(init, write):
    with pytest.raises(DsError, match="Install the dependencies"):
        init(write(app("@acme/core")))
