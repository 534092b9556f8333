"""The init command."""

from pathlib import Path

import click

from ds_cli.clients import CLIENTS
from ds_cli.options import given_source, source_options
from ds_cli.output import progress_bar, say
from ds_indexer.plurals import counted


@click.command()
@click.option(
    "--client", "clients", multiple=True, type=click.Choice(list(CLIENTS)), help="Add the server to this client's file."
)
@click.option("--force", is_flag=True, help="Replace an existing ds-mcp.toml.")
@source_options
def init(clients: tuple[str, ...], force: bool) -> None:
    """Find the libraries here, write ds-mcp.toml and connect a client."""
    from ds_cli.client_files import entry_text, merge_entry
    from ds_indexer.config import CONFIG_NAME
    from ds_indexer.errors import DsError

    named, folder = given_source()
    file = (named or Path(CONFIG_NAME)).resolve()
    try:
        if file.exists() and not force:
            say(f"{file} exists and was left as it is; --force writes it anew.")
        else:
            _write_config(file, folder)
        for name in clients:
            say(merge_entry(CLIENTS[name], file))
    except OSError as error:
        raise DsError(f"{error.filename}: {error.strerror}") from None
    if not clients:
        for name, client in CLIENTS.items():
            say(f"\n{client.title}: run `ds-mcp init --client {name}`, or put this in {client.file}")
            say(entry_text(client, file).rstrip())
    say('\nNext: `ds-mcp index`, then `ds-mcp search "confirm before deleting"`.')


def _write_config(file: Path, folder: Path | None) -> None:
    from ds_indexer.discovery import find_libraries
    from ds_indexer.starter_config import starter_config

    with progress_bar() as progress:
        libraries = find_libraries(file.parent, folder, progress)
    file.write_text(starter_config(libraries), encoding="utf-8")
    for library in libraries:
        say(f"Found {library.id}: {counted(library.components, 'component')} ({library.platform}) in {library.path}")
        if library.unbuilt:
            say(f"  Tokens may be missing: build {', '.join(library.unbuilt)}, then run `ds-mcp init --force`.")
    if any(not library.in_english for library in libraries):
        say("The docs are not in English, so the config chooses the multilingual model. It needs ds-mcp[models].")
    say(f"Wrote {file}")
