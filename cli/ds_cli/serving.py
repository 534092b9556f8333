"""The commands of a server: serve and token."""

import click

from ds_cli.options import current_config, json_option, source_options
from ds_cli.output import say, say_json

_HOST = "127.0.0.1"
_PORT = 8765


@click.command()
@click.option("--http", is_flag=True, help="Serve many clients at /mcp, in place of one on stdio.")
@click.option("--host", help=f"{_HOST} unless set. Any other than loopback needs a token.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"{_PORT} unless set; 0 takes a free one.")
@click.option("--no-watch", is_flag=True, help="Do not reindex when local files change.")
@source_options
def serve(http: bool, host: str | None, port: int | None, no_watch: bool) -> None:
    """Serve the index to MCP clients."""
    if not http and (host or port is not None):
        raise click.UsageError("--host and --port go with --http")
    config = current_config()
    from ds_server import serving

    serving.serve(config, (host or _HOST, _PORT if port is None else port) if http else None, watch=not no_watch)


@click.group()
@source_options
def token() -> None:
    """Manage access to the HTTP server."""


@token.command()
@click.argument("name")
@click.option("--project", "projects", multiple=True, metavar="ID", help="An id, or id@version. May be repeated.")
@click.option("--all-projects", is_flag=True, help="Every project, later ones too.")
@source_options
def create(name: str, projects: tuple[str, ...], all_projects: bool) -> None:
    """Print a new token. It cannot be shown again."""
    if bool(projects) == all_projects:
        raise click.UsageError("pass either --project ID or --all-projects")
    from ds_server.access import create_token

    say(create_token(current_config(), name, projects or None))


@token.command("list")
@json_option
@source_options
def list_tokens(as_json: bool) -> None:
    """List the tokens' names and projects."""
    from ds_indexer.store import open_store
    from ds_server.access import read_tokens

    tokens = read_tokens(open_store(current_config()))
    if as_json:
        shown = ("name", "projects", "created_at", "revoked_at")
        say_json({"tokens": [{key: getattr(each, key) for key in shown} for each in tokens]})
        return
    for each in tokens:
        state = f"revoked {each.revoked_at}" if each.revoked_at else f"created {each.created_at}"
        say(f"{each.name}: {', '.join(each.projects or ['all projects'])}; {state}")
    if not tokens:
        say("There is no token, so the HTTP server is open to this machine and listens nowhere else.")


@token.command()
@click.argument("name")
@source_options
def revoke(name: str) -> None:
    """Revoke a token. Running servers refuse it from their next request."""
    from ds_server.access import revoke_token

    revoke_token(current_config(), name)
    say(f"Revoked {name}.")
