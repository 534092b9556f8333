from ds_parsers.model import Icon
from ds_parsers.svg_icons import read_svg_icons
from ds_parsers.tree import SourceTree


def test_files_in_an_icons_folder_are_imported_through_the_package(write):
    names = ["icons/trash-can.svg", "icons/solid/star.svg", "icons/line/star.svg", "logo.svg", "docs/icons/a.svg"]
    icons = read_svg_icons(SourceTree(write(dict.fromkeys(names, "<svg/>") | {"package.json": '{"name": "acme"}'})))
    assert [icon.name for icon in icons] == ["trash-can", "line/star", "solid/star"]
    assert icons[0].expression == '<img src={trashCanIcon} alt="" />'
    assert icons[0].import_line == 'import trashCanIcon from "acme/icons/trash-can.svg";'


def test_a_configured_file_outside_any_package_is_given_by_its_path(write):
    root = write({"ui/a.ts": "", "art/add.svg": "<svg/>", "art/notes.txt": ""})
    icons = read_svg_icons(SourceTree(root / "ui", icons=[root / "art"]))
    assert icons == [Icon("add", "../art/add.svg", file="../art/add.svg")]
