"""The ds-mcp command. Each command imports what it needs when it runs, which keeps --help instant."""

import atexit
import gc
import io
import sys

import click

from ds_cli import asking, checking, doctor, evaluating, indexing, serving, setting_up, usage
from ds_cli.options import source_options
from ds_cli.output import warn


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="ds-mcp", message="%(version)s")
@source_options
def cli() -> None:
    """Serve a React, Jetpack Compose or SwiftUI design system to coding agents."""


for _command in (
    setting_up.init,
    indexing.index,
    indexing.describe,
    asking.search,
    asking.show,
    asking.theme,
    asking.export,
    checking.check,
    serving.serve,
    serving.token,
    usage.usage,
    evaluating.evaluate,
    doctor.doctor,
):
    cli.add_command(_command)


def main() -> None:
    # The libraries create a million long-lived objects as they load, and collecting among them is a tenth of a launch.
    gc.set_threshold(500_000, 10, 10)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        cli()
    except Exception as error:
        from ds_indexer.errors import DsError

        if not isinstance(error, DsError):
            raise
        warn(f"Error: {error}")
        sys.exit(1)
