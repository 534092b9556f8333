"""Files on this machine: reading them within a limit, one writer at a time, and never half a file."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ds_indexer.errors import DsError
from ds_parsers.text_files import Unreadable, text_of

Progress = Callable[[str, int, int], None]
"""Takes what is being done, how many are done, and of how many (0 when that is unknown)."""

WAITING = "Waiting for another indexing run"
_LOCK = "lock"


def read_text(file: Path, max_bytes: int) -> str:
    try:
        return text_of(file, max_bytes)
    except Unreadable as error:
        raise DsError(f"{file} {error}") from None


@contextmanager
def writing(state: Path, progress: Progress, name: str = _LOCK) -> Iterator[None]:
    """The operating system frees the lock of a killed run."""
    lock = FileLock(state / name)
    try:
        state.mkdir(parents=True, exist_ok=True)
        (state / ".gitignore").write_text("*\n")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress(WAITING, 0, 0)
            lock.acquire()
        yield
    except OSError as error:
        raise DsError(f"cannot write {error.filename or state}: {error.strerror}") from error
    finally:
        lock.release()


def is_being_written(state: Path) -> bool:
    try:
        with FileLock(state / _LOCK, blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def replace_file(file: Path, data: bytes) -> None:
    """A reader, or a run after a crash, finds all of the old content or all of the new."""
    file = file.resolve()
    draft = file.with_name(f".{file.name}.new")
    draft.unlink(missing_ok=True)  # A symlink of that name would be written through.
    with draft.open("wb") as stream:
        if file.exists():
            draft.chmod(file.stat().st_mode)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def remove_others(parent: Path, names: Collection[str]) -> None:
    """What cannot be removed now, as on Windows while a reader has it open, goes with the next run."""
    for folder in parent.glob("*"):
        if folder.name not in names:
            shutil.rmtree(folder, ignore_errors=True)
