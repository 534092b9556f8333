import json

import pytest
from click.testing import CliRunner

from ds_cli.main import cli

WRONG = "import { Button } from '@harbor/react';\n<Button colour='critical' />"
DOUBTFUL = "import { Button } from '@harbor/react';\n<button />"


@pytest.fixture
def check(harbor, write, monkeypatch):
    def run_check(files, *arguments):
        monkeypatch.chdir(write(files))
        return CliRunner().invoke(cli, ["check", "--config", str(harbor.folder / "ds-mcp.toml"), *arguments])

    return run_check


def test_a_folder_is_walked_on_every_platform_without_what_git_ignores(check):
    files = {"app/a.tsx": WRONG, "app/B.swift": 'import Harbor\nHarborButton("a")', "app/c.md": WRONG}
    result = check(files | {"app/.gitignore": "out", "app/out/a.tsx": WRONG}, "app")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "app/B.swift:2: error: HarborButton needs `action`; add `action`: `() -> Void` [missing-prop]",
        'app/a.tsx:2: error: Button has no `colour`; use `tone`: "neutral" | "primary" | "critical" [unknown-prop]',
        "2 errors, 0 warnings; harbor-ios, harbor-web checked in 2 of 2 files",
    ]


def test_warnings_and_unread_files_fail_only_when_strict(check):
    files = {"a.tsx": DOUBTFUL, "b.kt": b"\xff", "c.py": "pass"}
    assert [check(files, name, *more).exit_code for name in files for more in ((), ["--strict"])] == [0, 1] * 3
    assert "b.kt: not checked: it is not UTF-8" in check(files, "b.kt").stdout


def test_a_folder_without_code_is_not_called_clean(check):
    assert "there is no .tsx" in str(check({"app/a.md": ""}, "app").exception)


def test_json_has_each_files_findings_and_what_was_not_checked(check):
    (file,) = json.loads(check({"a.tsx": f"{WRONG};\nconst = ("}, "a.tsx", "--json").stdout)["files"]
    assert (file["file"], file["project"], file["unchecked"][0]["line"]) == ("a.tsx", "harbor-web", 3)
    assert list(file["findings"][0]) == ["severity", "rule", "line", "message", "fix"]


def test_sarif_has_results_with_their_rules_and_notes_of_what_was_not_checked(check):
    result = check({"my app/a.tsx": WRONG, "my app/b.kt": b"\xff"}, "my app", "--format", "sarif")
    (run,) = json.loads(result.stdout)["runs"]
    (found,) = run["results"]
    assert run["tool"]["driver"]["rules"][found["ruleIndex"]]["id"] == found["ruleId"] == "unknown-prop"
    assert found["locations"] == [
        {"physicalLocation": {"artifactLocation": {"uri": "my%20app/a.tsx"}, "region": {"startLine": 2}}}
    ]
    assert "not UTF-8" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
