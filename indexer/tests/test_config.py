import pytest

from ds_indexer.config import config_for_folder, load_config
from ds_indexer.errors import DsError

PROJECT = '[[projects]]\nid = "web"\npath = "ui"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[projects]]\nid = "web"\npth = "ui"', 'projects[0]: unknown key "pth"; did you mean "path"?'),
        (PROJECT + 'platform = "swift"', 'projects[0].platform: "swift" is not valid; did you mean "swiftui"?'),
        (PROJECT + 'platform = "vue"', "use one of: react, compose, swiftui"),
        (PROJECT + "[embeding]", 'unknown key "embeding"; did you mean "embedding"?'),
        (PROJECT + "[embedding]\nmodel = 3", "embedding.model: must be a string in quotes"),
        (PROJECT + '[describe]\nmethod = "llm"', 'describe: method = "llm" needs "model"'),
        (PROJECT + 'ref = "main"', 'projects[0]: has "ref" without "git"'),
        (PROJECT + PROJECT, 'the id "web" is used twice'),
        ('[projects]\nid = "web"', "projects: must be written [[projects]]"),
        ('[[projects]]\npath = "ui"', "projects[0].id: is missing"),
        ('[[projects]]\nid = "web"', 'needs a source: "path", "git" or "package"'),
        ('[[projects]]\nid = "../web"\npath = "ui"', 'projects[0].id: "../web" may hold only'),
        ('[[projects]]\nid = "web"\npath = "packages\\ui"', "write paths with / or in single quotes"),
        ('[[projects]]\nid = "web"\npath = "packages\\tokens"', "write paths with / or in single quotes"),
        (PROJECT + 'toolsets = ["figma"]', "move that line to the top of the file"),
        ("[[projects]\n", "is not valid TOML"),
        pytest.param("a = " + "[" * 5000, "is nested too deeply", id="deep"),
        pytest.param("#" * 2**21, "is larger than the limit of 1 MB", id="huge"),
        pytest.param(PROJECT.encode("utf-16"), "is not UTF-8", id="utf-16"),
        ("", "has no project"),
    ],
)
def test_a_wrong_config_gets_one_line_with_the_key_and_the_cause(write, text, message):
    with pytest.raises(DsError) as caught:
        load_config(write({"ds-mcp.toml": text}) / "ds-mcp.toml")
    assert message in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_config_saved_on_windows_reads_the_same(write):
    root = write(
        {
            "clean.toml": '[[projects]]\nid = "web"\npath = "packages/ui"\nexclude = ["old"]',
            "windows.toml": b"\xef\xbb\xbf[[projects]]\r\nid = 'web'\r\npath = 'packages\\ui'\r\nexclude = 'old'\r\n",
        }
    )
    assert load_config(root / "windows.toml").settings == load_config(root / "clean.toml").settings


def test_an_id_with_a_decomposed_accent_is_the_same_id(write):
    config = load_config(write({"ds-mcp.toml": PROJECT.replace("web", "cafe\u0301")}) / "ds-mcp.toml")
    assert config.settings.projects[0].id == "caf\u00e9"


def test_the_config_is_found_upward_and_the_index_lives_beside_it(write, monkeypatch):
    root = write({"ds-mcp.toml": PROJECT, "a/b/file": ""})
    monkeypatch.chdir(root / "a/b")
    assert load_config().state == root / ".ds-mcp"


def test_a_folder_without_a_config_is_named_for_its_library_and_is_not_written_to(write):
    folder = write({"Acme UI/src/file": ""}) / "Acme UI/src"
    config = config_for_folder(folder)
    assert config.settings.projects[0].id == "acme-ui"
    assert not config.state.is_relative_to(folder.parent)
