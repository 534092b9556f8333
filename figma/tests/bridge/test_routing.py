import pytest

from ds_figma.bridge.routing import route
from ds_figma.bridge.wire import File
from ds_indexer.errors import DsError

SHOP, ADMIN, KEYED = File("local-1", "Shop (v2) – 결제"), File("local-2", "Admin"), File("KEY9", "Admin")


def link(key, name):
    return f"https://www.figma.com/design/{key}/{name}?node-id=1-2&t=x"


@pytest.mark.parametrize(
    ("files", "key", "references", "chosen"),
    [
        ([SHOP], None, ["1-2"], SHOP),
        ([SHOP], "", [], SHOP),
        ([SHOP, ADMIN], "local-2", ["1:2"], ADMIN),
        ([ADMIN, KEYED], None, [link("KEY9", "Admin")], KEYED),
        ([SHOP, ADMIN], None, [link("abc", "Shop--v2----%EA%B2%B0%EC%A0%9C")], SHOP),
        ([SHOP, ADMIN], None, [link("abc/branch/def", "Admin")], ADMIN),
        ([SHOP, ADMIN], "local-1", [link("abc", "Renamed")], SHOP),
    ],
)
def test_a_file_is_chosen_by_key_or_by_the_name_in_a_link(files, key, references, chosen):
    assert route(files, key, references) == chosen


@pytest.mark.parametrize(
    ("files", "key", "references", "cause"),
    [
        ([], None, [link("abc", "Admin")], "No Figma plugin connected"),
        ([SHOP, ADMIN], None, ["1:2"], "Several Figma files"),
        ([SHOP], None, [link("abc", "Admin")], "pass it as fileKey"),
        ([KEYED], None, [link("abc", "Admin")], "link is to the file abc"),
        ([KEYED], "KEY9", [link("abc", "Admin")], "link is to the file abc"),
        ([ADMIN, File("local-3", "admin")], None, [link("abc", "Admin")], "local-3"),
        ([SHOP, ADMIN], None, [link("abc", "Admin"), link("def", "Shop")], "different Figma files"),
    ],
)
def test_a_file_that_is_not_surely_the_one_is_never_used(files, key, references, cause):
    with pytest.raises(DsError, match=cause):
        route(files, key, references)
