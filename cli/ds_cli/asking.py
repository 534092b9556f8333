"""The commands that answer from the index, bringing it up to date first."""

from collections.abc import Callable
from typing import TYPE_CHECKING, get_args

import click

from ds_cli.options import current_config, json_option, project_option, source_options
from ds_cli.output import progress_bar, say, say_json, warn
from ds_parsers.model import TokenCategory
from ds_parsers.platforms import PLATFORMS

if TYPE_CHECKING:
    from ds_catalog.catalog import Catalog, Snapshot
    from ds_indexer.config import Config
    from ds_indexer.state import Progress
    from ds_server.replies import Include, Reply


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--context", help="Where the component goes.")
@click.option("--platform", type=click.Choice(list(PLATFORMS)), help="Search only this platform's projects.")
@click.option("--limit", type=click.IntRange(min=1), default=5, help="How many results; 5 unless set.")
@project_option
@json_option
@source_options
def search(
    query: tuple[str, ...], context: str | None, platform: str | None, limit: int, project: str | None, as_json: bool
) -> None:
    """Find the components for a need."""
    from ds_server.questions import search_components

    _answer(lambda index: search_components(index, project, " ".join(query), context, platform, limit), as_json)


@click.command()
@click.argument("ids", nargs=-1, required=True)
@click.option("--include", multiple=True, type=click.Choice(["source", "examples", "props"]), help="Show more.")
@project_option
@json_option
@source_options
def show(ids: tuple[str, ...], include: tuple[Include, ...], project: str | None, as_json: bool) -> None:
    """Show components as an agent sees them."""
    from ds_server.questions import get_component

    _answer(lambda index: get_component(index, project, ids, include), as_json)


@click.command()
@click.argument("query", nargs=-1)
@click.option(
    "--category", type=click.Choice(get_args(TokenCategory)), metavar="NAME", help="Such as color or spacing."
)
@click.option("--mode", help="Such as light or dark.")
@project_option
@json_option
@source_options
def theme(
    query: tuple[str, ...], category: TokenCategory | None, mode: str | None, project: str | None, as_json: bool
) -> None:
    """Show tokens: a summary, those for a purpose, or the nearest to a raw value."""
    from ds_server.questions import get_theme

    _answer(lambda index: get_theme(index, project, " ".join(query), category, mode), as_json)


@click.command()
@project_option
@source_options
def export(project: str | None) -> None:
    """Print every component as a line of JSON."""
    from ds_catalog.lookup import Found, exported

    def everything(index: Snapshot) -> list[dict[str, object]]:
        projects = index.select(project) if project else index.projects
        return [exported(Found(one, entry)) for one in projects for entry in one.components.rows]

    for component in ready_catalog().read(everything):
        say_json(component)


def ready_catalog() -> Catalog:
    config = current_config()
    from ds_catalog.catalog import open_catalog

    with progress_bar() as progress:
        catalog = open_catalog(config, progress)
        failures = _refresh(config, progress)
    for failure in failures:
        warn(f"Answering from the last good index; {failure}")
    return catalog


def _refresh(config: Config, progress: Progress) -> list[str]:
    from ds_indexer.errors import DsError
    from ds_indexer.refreshing import refresh

    try:
        reports = refresh(config, progress, wait=False)
    except DsError as error:
        return [str(error)]
    return [f"{report.project}: {report.failure}" for report in reports if report.failure]


def _answer(question: Callable[[Snapshot], Reply], as_json: bool) -> None:
    if as_json:
        say_json(ready_catalog().read(lambda index: question(index).data()))
    else:
        say(ready_catalog().read(lambda index: question(index).markdown()))
