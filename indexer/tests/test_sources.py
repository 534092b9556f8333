import subprocess

import pytest

from ds_indexer.config import load_config
from ds_indexer.parse_job import ParseJob, parse_apart
from ds_indexer.parsing import parsing

CHIP = "export function Chip(props: { label: string }) { return <span />; }"
TAG = CHIP.replace("Chip", "Tag")


@pytest.fixture
def parse(write):
    def parse_project(settings, files=None):
        root = write((files or {}) | {"ds-mcp.toml": f'[[projects]]\nid = "ui"\n{settings}'})
        with parsing(load_config(root / "ds-mcp.toml")) as projects:
            return next(projects)

    return parse_project


def names(found):
    assert found.parsed.failure == ""
    return sorted(component.name for component in found.parsed.library.components)


def test_a_git_source_follows_its_ref_and_records_the_commit(write, commit, parse):
    origin = write({"origin/ui/Chip.tsx": CHIP}) / "origin"
    first = commit(origin, ["tag", "v1"])
    (origin / "ui/Chip.tsx").unlink()
    write({"origin/ui/Tag.tsx": TAG})
    second = commit(origin)
    for ref, expected in (("v1", (["Chip"], first)), ("main", (["Tag"], second)), (first, (["Chip"], first))):
        found = parse(f'git = "{origin.as_uri()}"\nref = "{ref}"\npath = "ui"')
        assert (names(found), found.commit) == expected


def test_a_checkout_made_from_inside_a_git_hook_leaves_the_users_repository_alone(write, commit, parse, monkeypatch):
    root = write({"origin/Chip.tsx": CHIP, "mine/notes.txt": "mine"})
    commit(root / "origin")
    head = commit(root / "mine")
    monkeypatch.setenv("GIT_DIR", str(root / "mine/.git"))
    assert names(parse('git = "origin"')) == ["Chip"]
    assert subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip() == head


def test_a_credential_in_a_git_url_reaches_neither_the_message_nor_the_disk(parse, http_server, tmp_path):
    url = http_server(lambda _: (404, {}, "")).url.replace("://", "://ci:hunter2@")
    failure = parse(f'git = "{url}/ui.git"').parsed.failure
    assert "cannot fetch" in failure
    assert "hunter2" not in failure
    assert not [
        file for file in (tmp_path / ".ds-mcp").rglob("*") if file.is_file() and b"hunter2" in file.read_bytes()
    ]


def test_an_installed_package_is_read_although_git_ignores_it(write, commit, parse):
    files = {
        ".gitignore": "node_modules\ndist",
        "node_modules/@acme/ui/package.json": '{"name": "@acme/ui", "version": "2.0.0", "types": "dist/index.d.ts"}',
        "node_modules/@acme/ui/dist/index.d.ts": "export declare function Chip(p: { label: string }): JSX.Element;",
    }
    commit(write(files))
    found = parse('package = "@acme/ui"')
    assert [c.import_line for c in found.parsed.library.components] == ['import { Chip } from "@acme/ui";']
    assert (found.parsed.library.package.version, found.commit) == ("2.0.0", "")


@pytest.mark.parametrize("setting", ['exclude = ["old"]', 'exclude = ["ui/old/**"]', 'include = ["./new/*.tsx"]'])
def test_include_and_exclude_may_start_at_the_project_or_at_the_config(parse, setting):
    assert names(parse(f'path = "ui"\n{setting}', {"ui/new/Chip.tsx": CHIP, "ui/old/Tag.tsx": TAG})) == ["Chip"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('path = "widget"', 'is not a folder; did you mean "widgets"?'),
        ('package = "@acme/ui"', '"@acme/ui" is not in a node_modules folder'),
        ('path = "widgets"\ntokens = ["token/*.json"]', 'tokens: "token/*.json" matches nothing'),
    ],
)
def test_a_source_that_is_not_there_is_named(parse, settings, message):
    assert message in parse(settings, {"widgets/Chip.tsx": CHIP}).parsed.failure


def test_an_icon_package_whose_sources_are_generated_is_read_from_its_build(parse):
    files = {
        "ui/Chip.tsx": CHIP,
        "node_modules/glyphs/package.json": '{"name": "glyphs", "types": "dist/esm/index.d.ts"}',
        "node_modules/glyphs/src/index.ts": "export * from './generated';",
        "node_modules/glyphs/dist/esm/index.d.ts": "export declare function BinIcon(props: {}): JSX.Element;",
    }
    icons = parse('path = "ui"\nicons = "glyphs"', files).parsed.library.icons
    assert [icon.import_line for icon in icons] == ['import { BinIcon } from "glyphs";']


@pytest.mark.parametrize(
    ("address", "secret"),
    [
        ("http://${SECRET}@HOST/ui.git", "ci:abcd/hunter2="),
        ("http://HOST/ui.git?private_token=${SECRET}", "hunter2"),
        ("http://HOST/${SECRET}/ui.git", "hunter2"),
        ("${SECRET}", "http://ci:hunter2@HOST/ui.git"),
        ("http://ci:abcd/hunter2@HOST/ui.git", ""),
    ],
)
def test_no_spelling_of_a_credential_reaches_the_message(parse, http_server, monkeypatch, address, secret):
    # git reads what stands before a slash in the password as the host, so that has to be loopback too.
    host = http_server(lambda _: (404, {}, "")).url.removeprefix("http://")
    address, secret = (text.replace("ci:abcd", host).replace("HOST", host) for text in (address, secret))
    monkeypatch.setenv("SECRET", secret)
    failure = parse(f'git = "{address}"').parsed.failure
    assert "cannot fetch" in failure
    assert "hunter2" not in failure


def test_a_state_folder_that_is_a_symlink_and_a_name_that_is_not_utf8_do_no_harm(write, commit, parse):
    root = write({"origin/ui/Chip.tsx": CHIP, "origin/ui/caf\udce9.md": "# Menu", "disk/keep": ""})
    commit(root / "origin")
    (root / ".ds-mcp").symlink_to(root / "disk")
    found = parse('git = "origin"\npath = "ui"')
    assert names(found) == ["Chip"]
    assert [skipped.reason for skipped in found.parsed.skipped] == ["has a name that is not UTF-8; rename it"]


def test_a_parse_past_its_limit_is_stopped_and_names_the_way_out(write):
    parsed = parse_apart(ParseJob(str(write({"Chip.tsx": CHIP}))), max_seconds=0)
    assert "took over 0 seconds; narrow `path`" in parsed.failure
