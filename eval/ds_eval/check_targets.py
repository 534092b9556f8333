"""Measures the checker on code that is known to be right: `python -m ds_eval.check_targets CONFIG PROJECT=FOLDER...`"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ds_catalog.catalog import Snapshot, open_catalog
from ds_catalog.check.checking import MAX_CODE_CHARACTERS, check_code, check_example
from ds_catalog.check.findings import Report
from ds_catalog.project import Project
from ds_eval.check_planting import KINDS, Planter
from ds_indexer.config import load_config
from ds_parsers.walk import walk

SEED = 5
TIMED_LINES = 500
_TIMED_RUNS = 15


@dataclass(slots=True)
class Measured:
    files: int = 0
    """Those that use the design system."""
    errors: list[str] = field(default_factory=list)
    """Each error in the code as it is. Unless the code is wrong, these are false."""
    files_with_errors: int = 0
    doubts: list[str] = field(default_factory=list)
    """Each warning of a mistake in the code as it is."""
    planted: Counter[str] = field(default_factory=Counter)
    as_error: Counter[str] = field(default_factory=Counter)
    as_warning: Counter[str] = field(default_factory=Counter)
    missed: list[str] = field(default_factory=list)


def read_app(project: Project, patterns: Sequence[str]) -> dict[str, str]:
    """The sources in each folder; `FOLDER::GLOB` keeps to the folders that match."""
    files = {}
    for folder, _, glob in (pattern.partition("::") for pattern in patterns):
        for path in walk(Path(folder).resolve(), lambda _path, _reason: None):
            if path.suffix in project.platform.suffixes and (not glob or any(p.match(glob) for p in path.parents)):
                files[str(path)] = path.read_text(encoding="utf-8-sig", errors="replace")
    return {name: code for name, code in files.items() if code.strip() and len(code) <= MAX_CODE_CHARACTERS}


def measure(index: Snapshot, project: Project, files: Mapping[str, str], seed: int = SEED) -> Measured:
    """Each file is checked alone, as an agent would have it. Then it gets one mistake of each kind that it can have."""
    measured, planter = Measured(), Planter(project)
    for name, code in files.items():
        before = check_code(index, project.key, code, name)
        mistakes = list(planter.mistakes(code))
        measured.files += bool(before.checked or mistakes)
        measured.files_with_errors += bool(before.count("error"))
        measured.errors += [f"{name}:{f.line}: {f.message}" for f in before.findings if f.severity == "error"]
        measured.doubts += [f"{name}: {message}" for severity, message in _faults(before) if severity == "warning"]
        chance = random.Random(f"{seed}:{Path(name).name}")
        for kind in KINDS:
            if places := [mistake for mistake in mistakes if mistake.kind == kind]:
                mistake = chance.choice(places)
                new = _faults(check_code(index, project.key, mistake.planted_in(code), name)) - _faults(before)
                severities = {severity for severity, _ in new}
                measured.planted[kind] += 1
                measured.as_error[kind] += "error" in severities
                measured.as_warning[kind] += severities == {"warning"}
                if not new:
                    line = code.count("\n", 0, mistake.start)
                    measured.missed.append(f"{name}:{line + 1}: {kind}: {code.split(chr(10))[line].strip()[:100]}")
    return measured


def _faults(report: Report) -> Counter[tuple[str, str]]:
    advisory = ("deprecated", "raw-value", "raw-primitive", "figma-leftover")
    return Counter((finding.severity, finding.message) for finding in report.findings if finding.rule not in advisory)


def failing_examples(project: Project) -> tuple[list[str], int]:
    """The first error of each indexed example that has one, and the number of examples."""
    examples = [(e.component.name, example) for e in project.components.rows for example in e.component.examples]
    reports = ((name, check_example(project, example.code)) for name, example in examples)
    return [f"{name}: {report.findings[0].message}" for name, report in reports if report.count("error")], len(examples)


def milliseconds(index: Snapshot, project: Project, files: Mapping[str, str]) -> float:
    """The median CPU time of a warm check of 500 lines, made of the files that use the design system most densely."""

    def density(name: str) -> float:
        return check_code(index, project.key, files[name], name).checked / (files[name].count("\n") + 1)

    names, code = sorted(files, key=density, reverse=True), ""
    for name in names:
        code += files[name] if code.count("\n") < TIMED_LINES else ""
    times = []
    for _ in range(_TIMED_RUNS):
        started = time.process_time()
        check_code(index, project.key, code, names[0])
        times.append(time.process_time() - started)
    return 1000 * statistics.median(times) * TIMED_LINES / code.count("\n")


def _report(index: Snapshot, key: str, patterns: Sequence[str], verbose: bool) -> str:
    project = index.one(key)
    failing, examples = failing_examples(project)
    lines, details = [f"{key}: {len(failing)} of {examples} indexed examples have errors"], failing
    if files := read_app(project, patterns):
        found = measure(index, project, files)
        caught = (f"{kind} {found.as_error[kind]}+{found.as_warning[kind]}/{n}" for kind, n in found.planted.items())
        lines += [
            f"  errors in {found.files_with_errors} of {found.files} files; {len(found.doubts)} warnings of mistakes",
            f"  of {found.planted.total()} planted, {found.as_error.total()} errors and "
            f"{found.as_warning.total()} warnings: {', '.join(caught)}",
            f"  {milliseconds(index, project, files):.0f} ms for {TIMED_LINES} lines",
        ]
        for label, cases in (("error", found.errors), ("doubt", found.doubts), ("missed", found.missed)):
            details += [f"{label} {each}" for each in cases]
    return "\n".join([*lines, *(f"    {each}" for each in details if verbose)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("apps", nargs="+", metavar="PROJECT[=FOLDER[::GLOB],...]")
    parser.add_argument("--verbose", action="store_true", help="list each error and each miss")
    given = parser.parse_args()
    index = open_catalog(load_config(given.config), lambda *_: None).read(lambda snapshot: snapshot)
    for key, _, patterns in (app.partition("=") for app in given.apps):
        print(_report(index, key, [*filter(None, patterns.split(","))], given.verbose), flush=True)


if __name__ == "__main__":
    main()
