import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_figma.bridge.screenshots import Image, destination, save
from ds_indexer.errors import DsError

PNG = b"\x89PNG\r\n\x1a\n"
CARD = Image("1:2", PNG + b"new", "Card")


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "my app").mkdir()
    return tmp_path / "my app"


@pytest.mark.parametrize(
    "path", ["..", "a/../../outside", "..\\outside", "link", "link/a.png", ".git/refs", "~", "a\0"]
)
def test_a_path_that_leaves_the_workspace_is_refused(workspace, path):
    (workspace / "link").symlink_to(workspace.parent / "outside")
    with pytest.raises(DsError, match=r"outside the workspace|cannot save"):
        destination(workspace, path, None)


def test_an_absolute_path_is_taken_only_inside_the_workspace(workspace):
    assert save([CARD], destination(workspace, str(workspace / "a"), None))[0].path == "a/card-1-2.png"
    with pytest.raises(DsError, match="outside the workspace"):
        destination(workspace, str(workspace.parent / "outside"), None)


@given(
    st.lists(st.tuples(st.text(), st.text() | st.sampled_from(["../../x", "/a", "𠀀" * 300])), min_size=1, max_size=4)
)
def test_each_node_gets_its_own_file_in_the_folder_whatever_its_name(tmp_path_factory, nodes):
    folder = tmp_path_factory.mktemp("shots")
    save([Image(id, PNG, name) for id, name in nodes * 2], destination(folder, ".", None))
    assert [file.read_bytes() for file in folder.iterdir()] == [PNG] * len(nodes) * 2


def test_an_image_is_replaced_and_the_result_says_so(workspace):
    (workspace / "hero.png").write_bytes(PNG + b"old")
    assert save([CARD], destination(workspace, "hero.png", None))[0].replaced
    assert (workspace / "hero.png").read_bytes() == CARD.data


@pytest.mark.parametrize("there", ["text", "folder", "link", "dangling link"])
def test_nothing_is_saved_if_one_name_is_taken_by_what_is_no_image(workspace, there):
    taken, outside = workspace / "card-1-2.png", workspace.parent / "outside/a.png"
    if there == "text":
        taken.write_text("notes")
    elif there == "folder":
        taken.mkdir()
    else:
        taken.symlink_to(outside)
    if there == "link":
        outside.write_bytes(PNG)
    with pytest.raises(DsError, match="is not a PNG image"):
        save([Image("1:1", PNG, "First"), CARD], destination(workspace, ".", None))
    assert list(workspace.iterdir()) == [taken]


def test_a_files_ending_gives_the_format_and_it_holds_one_image(workspace):
    assert destination(workspace, "logo.SVG", None).format == "SVG"
    with pytest.raises(DsError, match="names a SVG file, but imageFormat is PNG"):
        destination(workspace, "logo.svg", "PNG")
    with pytest.raises(DsError, match="give a folder"):
        save([CARD, CARD], destination(workspace, "a.png", None))


def test_a_folder_that_is_a_file_is_left_alone(workspace):
    (workspace / "README.md").write_text("mine")
    with pytest.raises(DsError, match="cannot write"):
        save([CARD], destination(workspace, "README.md", None))
    assert (workspace / "README.md").read_text() == "mine"
