"""Reports as SARIF 2.1.0, which code scanning services read."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ds_catalog.check.findings import RULES, Report
from ds_server.replies.check import finding_text


def sarif(reports: Mapping[str, Report]) -> dict[str, Any]:
    rules = [{"id": rule, "shortDescription": {"text": text}} for rule, text in RULES.items()]
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": list(RULES).index(finding.rule),
            "level": finding.severity,
            "message": _message(finding_text(finding)),
            "locations": [_location(name, finding.line)],
        }
        for name, report in reports.items()
        for finding in report.findings
    ]
    notifications = [
        {
            "level": "warning",
            "message": _message(f"Not checked: {each.reason}"),
            "locations": [_location(name, each.line)],
        }
        for name, report in reports.items()
        for each in report.unchecked
    ]
    run = {
        "tool": {"driver": {"name": "ds-mcp", "version": version("ds-mcp"), "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _message(text: str) -> dict[str, str]:
    """In SARIF single braces mark a placeholder."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(name: str, line: int | None) -> dict[str, Any]:
    uri = Path(name).as_uri() if Path(name).is_absolute() else quote(name)
    return {"physicalLocation": {"artifactLocation": {"uri": uri}} | ({"region": {"startLine": line}} if line else {})}
