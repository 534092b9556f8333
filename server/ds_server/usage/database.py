"""The SQLite file of calls, which any number of servers append to."""

import logging
import math
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from ds_indexer.config import Config
from ds_indexer.errors import DsError
from ds_indexer.state import writing
from ds_server.usage.calls import Call

FORMAT = 1
DAY_SECONDS = 24 * 60 * 60

_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS calls (at REAL NOT NULL, call TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS calls_by_time ON calls (at);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_BUSY_SECONDS = 2.0
"""Another process holds the file for milliseconds; a server that is ending must not wait long for a stuck one."""
_TRIMMED_TO = 0.9
"""The share of the size limit that is left filled, so that not every write has to trim."""
_PRIMARY_CODE = 0xFF
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

logger = logging.getLogger(__name__)


class UnreadableRecord(DsError):
    def __init__(self, file: Path, cause: Exception) -> None:
        super().__init__(f"cannot read {file.name}: {cause}; if it is damaged, remove it to start anew")


def record_file(config: Config) -> Path:
    return config.state / "usage.sqlite"


def append_calls(config: Config, calls: Sequence[Call]) -> None:
    """Also drops what is past the limits of age and size. A damaged file is set aside."""
    file = record_file(config)
    try:
        if file.exists():
            try:
                return _append(config, calls)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & _PRIMARY_CODE not in _DAMAGE:
                    raise
                aside = file.replace(file.with_suffix(".damaged"))
                logger.warning("%s was damaged, so a new one is started; the old one is now %s", file, aside.name)
        with writing(config.state, lambda *_: None, "usage.lock"):
            return _append(config, calls)
    except (OSError, sqlite3.Error) as error:
        raise DsError(f"cannot write {file}: {error}") from None


def read_calls(config: Config, since: float) -> list[Call]:
    """Oldest first."""
    file = record_file(config)
    if not file.exists():
        return []
    try:
        # Not read-only, since a reader has to roll back what a killed server left half written.
        with closing(
            sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", timeout=_BUSY_SECONDS, uri=True)
        ) as database:
            if not _has_schema(database, file):
                return []
            rows = database.execute("SELECT call FROM calls WHERE at >= ? ORDER BY at, rowid", (since,)).fetchall()
        decoder = msgspec.json.Decoder(Call)
        return [decoder.decode(row) for (row,) in rows]
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise UnreadableRecord(file, error) from None


def _append(config: Config, calls: Sequence[Call]) -> None:
    file, limits = record_file(config), config.settings.usage
    with closing(sqlite3.connect(file, timeout=_BUSY_SECONDS)) as database:
        if not _has_schema(database, file):
            database.executescript(_SCHEMA)
        database.execute("PRAGMA secure_delete = ON")
        with database:
            rows = ((call.at, msgspec.json.encode(call).decode()) for call in calls)
            database.executemany("INSERT INTO calls VALUES (?, ?)", rows)
            database.execute("DELETE FROM calls WHERE at < ?", (time.time() - limits.keep_days * DAY_SECONDS,))
            _trim(database, limits.max_megabytes * 1e6)


def _has_schema(database: sqlite3.Connection, file: Path) -> bool:
    version = _number(database, "PRAGMA user_version")
    if version > FORMAT:
        raise DsError(f"{file.name} has format {version} and this ds-mcp reads {FORMAT}; upgrade ds-mcp")
    return version == FORMAT


def _trim(database: sqlite3.Connection, limit: float) -> None:
    filled = "SELECT (page_count - freelist_count) * page_size"
    pragmas = "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    while (size := _number(database, f"{filled} {pragmas}")) > limit:
        excess = math.ceil(_number(database, "SELECT count(*) FROM calls") * (1 - _TRIMMED_TO * limit / size))
        if not excess:
            return
        database.execute("DELETE FROM calls WHERE rowid IN (SELECT rowid FROM calls ORDER BY at LIMIT ?)", (excess,))


def _number(database: sqlite3.Connection, query: str) -> int:
    return int(database.execute(query).fetchone()[0])
