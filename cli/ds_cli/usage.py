"""The usage command."""

import click

from ds_cli.asking import ready_catalog
from ds_cli.options import current_config, json_option, project_option, source_options
from ds_cli.output import say, say_json, warn

_DAYS = 30
_ROWS = 15


@click.command()
@click.option("--days", type=click.IntRange(min=1), default=_DAYS, help=f"How far back to look; {_DAYS} unless set.")
@click.option("--limit", type=click.IntRange(min=1), default=_ROWS, help=f"Rows of each table; {_ROWS} unless set.")
@click.option("--cases", is_flag=True, help="Print searches with their used component, as cases for `eval`.")
@project_option
@json_option
@source_options
def usage(days: int, limit: int, cases: bool, project: str | None, as_json: bool) -> None:
    """Show what agents used, invented and could not find."""
    if cases:
        _print_cases(days, project)
        return
    config = current_config()
    from ds_cli.usage_text import usage_text
    from ds_server.usage.database import record_file
    from ds_server.usage.report import empty_report, usage_report

    if project or record_file(config).exists():
        report = ready_catalog().read(lambda index: usage_report(config, index, project, days, is_unscoped=True))
    else:
        report = empty_report(config, days)
    if as_json:
        say_json(report)
    else:
        say(usage_text(report, limit))


def _print_cases(days: int, project: str | None) -> None:
    config = current_config()
    from ds_server.usage.cases import eval_cases
    from ds_server.usage.database import record_file

    has_record = record_file(config).exists()
    cases = ready_catalog().read(lambda index: eval_cases(config, index, project, days)) if has_record else []
    for case in cases:
        say_json(case)
    if not cases:
        warn("No recorded search was followed by checkCode on code that uses one of its results.")
