"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from ds_indexer.config import Config


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
minimum_option = click.option(
    "--min", "minimums", multiple=True, metavar="METRIC=VALUE", help="Fail below this, as in hit@5=0.9."
)
project_option = click.option("--project", metavar="ID", help="The project, when there are several.")


def source_options[F: Callable[..., Any]](command: F) -> F:
    """--config and --path, which may stand before or after the command's name."""
    for name, metavar, purpose in (
        ("path", "DIR", "Use this library folder, with no config."),
        ("config", "FILE", "The config; by default the nearest ds-mcp.toml."),
    ):
        option = click.option(
            f"--{name}", metavar=metavar, help=purpose, type=Path, expose_value=False, callback=_remember
        )
        command = option(command)
    return command


def given_source() -> tuple[Path | None, Path | None]:
    given = click.get_current_context().meta
    if given.get("config") and given.get("path"):
        raise click.UsageError("--config and --path cannot be used together")
    return given.get("config"), given.get("path")


def current_config() -> Config:
    from ds_indexer.config import config_for_folder, load_config

    file, folder = given_source()
    return config_for_folder(folder) if folder else load_config(file)


def _remember(context: click.Context, parameter: click.Parameter, value: Path | None) -> None:
    if value is not None:
        context.meta[str(parameter.name)] = value
