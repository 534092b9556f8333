import pytest

from ds_parsers.model import Skipped
from ds_parsers.tree import MAX_FILE_BYTES, SourceTree


def listed(tree):
    return [tree.relative(path) for path in tree.files]


def test_gitignore_rules_apply_from_the_repository_down_and_the_innermost_wins(write):
    root = write(
        {
            ".git/HEAD": "",
            ".gitignore": b"\xef\xbb\xbf*.gen.ts\r\n/ui/out/\r\n\\\r\n",
            "ui/a.ts": "",
            "ui/a.gen.ts": "",
            "ui/out/b.ts": "",
            "ui/kept/.gitignore": "!*.gen.ts",
            "ui/kept/c.gen.ts": "",
            "ui/node_modules/x/d.ts": "",
        }
    )
    assert listed(SourceTree(root / "ui")) == ["a.ts", "kept/c.gen.ts"]
    assert listed(SourceTree(root / "ui/out")) == ["b.ts"]


def test_no_symlink_leads_outside_the_project(write):
    root = write({"repo/.git/HEAD": "", "repo/ui/a.ts": "", "elsewhere/secret.ts": "secret"})
    ui = root / "repo/ui"
    (ui / "leak.ts").symlink_to(root / "elsewhere/secret.ts")
    (ui / "folder").symlink_to(root / "elsewhere")
    (ui / "loop").symlink_to(ui)
    tree = SourceTree(ui)
    assert listed(tree) == ["a.ts"]
    assert [skipped.file for skipped in tree.skipped] == ["folder", "leak.ts"]
    assert (tree.read(ui / "leak.ts"), tree.read(ui / "folder/secret.ts")) == (None, None)


def test_a_linked_package_is_followed_but_only_inside_itself(write):
    root = write({"repo/.git/HEAD": "", "kit/package.json": "{}", "kit/a.d.ts": "kit", "secret.ts": "secret"})
    (root / "repo/node_modules/@acme").mkdir(parents=True)
    (root / "repo/node_modules/@acme/kit").symlink_to(root / "kit")
    (root / "kit/leak.d.ts").symlink_to(root / "secret.ts")
    tree = SourceTree(root / "repo")
    assert tree.read(root / "repo/node_modules/@acme/kit/a.d.ts") == "kit"
    assert tree.read(root / "repo/node_modules/@acme/kit/leak.d.ts") is None


def test_a_bom_and_crlf_are_not_part_of_the_text(write):
    root = write({"a.ts": b"\xef\xbb\xbfone\r\ntwo"})
    assert SourceTree(root).read(root / "a.ts") == "one\ntwo"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"caf\xe9", "is not UTF-8 (byte 3); save it as UTF-8"),
        (b" " * (MAX_FILE_BYTES + 1), "is larger than the limit of 8 MB"),
    ],
    ids=["latin-1", "huge"],
)
def test_an_unreadable_file_is_reported_with_the_cause(write, content, reason):
    tree = SourceTree(write({"a.ts": content}))
    assert tree.read(tree.root / "a.ts") is None
    assert tree.skipped == (Skipped("a.ts", reason),)
