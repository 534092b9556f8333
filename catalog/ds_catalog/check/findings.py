"""What a check says."""

from dataclasses import dataclass, replace
from typing import Literal

Severity = Literal["error", "warning"]
Rule = Literal[
    "unknown-component",
    "unknown-icon",
    "unknown-token",
    "unknown-name",
    "wrong-import",
    "missing-import",
    "unknown-prop",
    "missing-prop",
    "invalid-value",
    "no-overload",
    "deprecated",
    "raw-value",
    "raw-primitive",
    "figma-leftover",
]

RULES: dict[Rule, str] = {
    "unknown-component": "A component that the design system does not export",
    "unknown-icon": "An icon that the design system does not have",
    "unknown-token": "A token that the design system does not have",
    "unknown-name": "Another export, member or enum case that does not exist",
    "wrong-import": "An import from a path that does not have the name",
    "missing-import": "A component of the design system that is not imported",
    "unknown-prop": "A prop or argument label that the component does not take",
    "missing-prop": "A required prop or argument that is not given",
    "invalid-value": "A literal outside the allowed values, or of the wrong kind",
    "no-overload": "Arguments that fit no overload, by their number or order",
    "deprecated": "A deprecated component, prop, token or icon",
    "raw-value": "A raw colour, spacing, radius or font size that a token has",
    "raw-primitive": "A control of the platform where the design system has its own",
    "figma-leftover": "An attribute that a Figma export left behind",
}


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Severity
    rule: Rule
    line: int
    message: str
    fix: str
    unknown: str = ""
    """The name that the design system does not have, where that is the fault."""
    owner: str = ""
    """What that name was taken for a prop or a member of."""

    def doubted(self, unless: str) -> Finding:
        """An error becomes a warning that says when it does not hold."""
        is_error = self.severity == "error"
        return replace(self, severity="warning", fix=f"{self.fix} (unless {unless})") if is_error else self


@dataclass(frozen=True, slots=True)
class Unchecked:
    reason: str
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    project: str | None
    """None if the code was checked against none."""
    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    checked: int = 0
    """How many uses of the design system were looked at."""
    used: tuple[str, ...] = ()
    """The design system's components in the code, by their preferred names."""

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)
