"""Results go to standard output and progress to standard error."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ds_indexer.state import Progress

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    """A library's text must not be able to drive the terminal."""
    click.echo(_CONTROL.sub("", text))


def warn(text: str) -> None:
    click.echo(_CONTROL.sub("", text), err=True)


def say_json(data: object) -> None:
    import msgspec

    click.echo(msgspec.json.encode(data).decode())


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; in a log, one line for each stage."""
    if not sys.stderr.isatty():
        yield _stage_lines()
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:

        def show(stage: str, done: int, total: int) -> None:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(stage, total=total or None, completed=done)

        yield show


def _stage_lines() -> Progress:
    seen: set[str] = set()

    def show(stage: str, done: int, total: int) -> None:
        if stage not in seen:
            seen.add(stage)
            warn(f"{stage} ({total})" if total else stage)

    return show
