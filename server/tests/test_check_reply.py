from ds_catalog.check.findings import Finding, Report, Unchecked
from ds_server.replies.check import check_reply


def test_a_recurring_finding_is_said_once_with_its_lines():
    findings = tuple(Finding("error", "unknown-prop", line, "Button has no `a`", "remove it") for line in (2, 5))
    assert check_reply(Report("ui", findings, checked=2)).markdown() == (
        "Checked against ui: 2 errors, 0 warnings.\n\n"
        "Errors:\n- lines 2, 5: Button has no `a`; remove it [unknown-prop]"
    )


def test_code_that_was_not_checked_is_never_called_clean():
    assert check_reply(Report("ui")).markdown().startswith("Nothing was checked")
    partly = check_reply(Report("ui", unchecked=(Unchecked("a spread", 3),), checked=1))
    assert partly.markdown().endswith("but not all could be checked.\n\nNot checked:\n- line 3: a spread")
    assert partly.data()["unchecked"] == [{"reason": "a spread", "line": 3}]
