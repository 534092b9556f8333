import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_indexer.errors import DsError
from ds_workflow.kit import needs_in
from ds_workflow.names import new_name


@pytest.mark.parametrize("name", ["checkout", "v1.2_fix", "결제-화면", "оплата", "भुगतान"])
def test_a_name_may_be_in_any_script(name):
    assert new_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["..", "../x", "/tmp/x", "a/b", "a\\b", "-b", "--force", "$(id)", "a;b", "a\0", "a\n", "a..b", "x.lock", "x.", ".x",
     "NUL", "com1.txt", "HEAD", "@", "a" * 61, ""],
)  # fmt: skip
def test_a_name_that_is_no_plain_folder_and_branch_is_refused(name):
    with pytest.raises(DsError):
        new_name(name)


def test_a_refusal_offers_the_name_mended():
    with pytest.raises(DsError, match='try "my-new-screen"'):
        new_name("my new/screen")


@given(st.text("ab.-_/\\ é@{", max_size=5))
def test_an_accepted_name_is_one_folder_and_a_valid_branch(name):
    with suppress(DsError):
        name = new_name(name)
        assert Path(name).parts == (name,)
        subprocess.run(["git", "check-ref-format", "--branch", name], check=True, capture_output=True)


@pytest.mark.parametrize("name", ["feature/ABC-12-delete-account-screen", "deleteAccountPage", "delete_account_2"])
def test_a_name_says_what_the_screen_needs(name):
    assert needs_in(name) == "delete account"
