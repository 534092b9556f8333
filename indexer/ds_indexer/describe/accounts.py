"""Keeps the descriptions file in step with the components."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ds_indexer.config import Config
from ds_indexer.describe.ledger import Ledger
from ds_indexer.describe.prompt import INSTRUCTIONS, question
from ds_indexer.entry import Account, content_hash
from ds_indexer.errors import DsError
from ds_indexer.parsing import ParsedProject, parsing
from ds_indexer.state import Progress, writing
from ds_parsers.model import Component

_SAVE_SECONDS = 5
_CHARACTERS_PER_TOKEN = 4
_TYPICAL_REPLY_TOKENS = 300


@dataclass(frozen=True, slots=True)
class DescribeReport:
    project: str
    kept: int = 0
    calls: int = 0
    estimated_input_tokens: int = 0
    estimated_output_tokens: int = 0
    failures: dict[str, str] = field(default_factory=dict)
    """Components that stay with the template, and why."""
    to_review: tuple[str, ...] = ()
    """Components that changed after a person edited their description."""
    error: str = ""


def describe_all(config: Config, progress: Progress, *, dry_run: bool) -> list[DescribeReport]:
    if config.settings.describe.method != "llm":
        raise DsError('describe: set method = "llm" and a model under [describe] in ds-mcp.toml first')
    with writing(config.state, progress), parsing(config) as projects:
        ledger, found = _ledger(config), list(projects)
        reports = [_fill(config, ledger, project, progress, dry_run) for project in found]
        if not dry_run and not any(report.error for report in reports):
            ledger.save(remove=ledger.unused([(each.project.id, each.parsed.library.components) for each in found]))
    return reports


def accounts_for(
    config: Config, found: ParsedProject, progress: Progress, ask_llm: bool
) -> tuple[Callable[[Component], Account | None], list[str]]:
    """Each component's account for indexing, with notes on those that have none."""
    if config.settings.describe.method != "llm":
        return lambda _: None, []
    ledger, notes = _ledger(config), []
    if ask_llm:
        try:
            failures = _fill(config, ledger, found, progress, dry_run=False).failures
            notes += [f"{name} was not described: {cause}" for name, cause in failures.items()]
        except DsError as error:
            notes.append(str(error))
    if missing := _missing(ledger, found):
        notes.append(f"{len(missing)} components use the template until `ds-mcp describe` describes them")
    return lambda component: ledger.account(found.project.id, component), notes


def _ledger(config: Config) -> Ledger:
    return Ledger(config.folder / config.settings.describe.file)


def _missing(ledger: Ledger, found: ParsedProject) -> list[Component]:
    wanted = (c for c in found.parsed.library.components if not c.alias_of and not ledger.account(found.project.id, c))
    return list({content_hash(component): component for component in wanted}.values())


def _fill(config: Config, ledger: Ledger, found: ParsedProject, progress: Progress, dry_run: bool) -> DescribeReport:
    project, components = found.project.id, found.parsed.library.components
    missing = _missing(ledger, found)
    report = DescribeReport(
        project=found.project.key,
        kept=sum(ledger.account(project, component) is not None for component in components),
        calls=len(missing),
        estimated_input_tokens=sum(len(INSTRUCTIONS + question(c)) for c in missing) // _CHARACTERS_PER_TOKEN,
        estimated_output_tokens=_TYPICAL_REPLY_TOKENS * len(missing),
        to_review=tuple(component.name for component in components if ledger.is_outdated_edit(project, component)),
        error=found.parsed.failure,
    )
    if dry_run or not missing:
        return report
    from ds_indexer.describe.llm import ask  # openai is slow to import

    saved_at = time.monotonic()
    try:
        for done, (component, outcome) in enumerate(ask(config.settings.describe, missing), 1):
            progress(f"Describing {found.project.key}", done, len(missing))
            if isinstance(outcome, str):
                report.failures[component.name] = outcome
            else:
                ledger.add(project, component, outcome)
            if time.monotonic() - saved_at > _SAVE_SECONDS:
                ledger.save()
                saved_at = time.monotonic()
    finally:
        ledger.save()
    return report
