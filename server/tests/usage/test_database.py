import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ds_indexer.errors import DsError
from ds_server.usage.database import DAY_SECONDS, append_calls, read_calls, record_file
from ds_server.usage.recorder import MAX_WAITING, Recorder

FORMAT_1 = """
CREATE TABLE calls (at REAL NOT NULL, call TEXT NOT NULL);
PRAGMA user_version = 1;
INSERT INTO calls VALUES (5, '{"at":5.0,"caller":"a","tool":"searchComponents","seconds":0.1,"failed":false,"seen":
{"projects":["ui"],"needs":[{"query":"tag","confident":true,"results":[["ui","Chip"]]}],"context":"form",
"opened":[["ui","Chip"]],"used":[],"invented":[{"name":"size","kind":"prop","owner":"Chip","nearest":"scale"}]}}');
"""
ON_A_FULL_DISK = """
import resource, signal, sys
from pathlib import Path
from ds_indexer.config import load_config
from ds_server.usage.calls import Call, Observation
from ds_server.usage.recorder import Recorder
recorder = Recorder(lambda: load_config(Path("ds-mcp.toml")))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
for number in range(1000):
    recorder.add(Call(9e9, "a", "getProject", 0, False, Observation(("ui",))))
for size in (30_000, resource.RLIM_INFINITY):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    recorder.flush()
"""


def queries(config):
    return [call.seen.needs[0].query for call in read_calls(config, 0)]


def execute(config, script):
    with closing(sqlite3.connect(record_file(config))) as database:
        database.executescript(script)


def test_the_first_format_still_opens(fresh):
    execute(config := fresh(), FORMAT_1)
    (call,) = read_calls(config, 0)
    assert (call.seen.needs[0].results[0].name, call.seen.invented[0].nearest) == ("Chip", "scale")


def test_a_newer_format_is_left_alone(fresh, call):
    execute(config := fresh(), "PRAGMA user_version = 2")
    before = record_file(config).read_bytes()
    for attempt in (lambda: read_calls(config, 0), lambda: append_calls(config, [call("tag")])):
        with pytest.raises(DsError, match="upgrade ds-mcp"):
            attempt()
    assert record_file(config).read_bytes() == before


def test_old_calls_leave_the_file(fresh, call):
    append_calls(fresh(), [call("bygone", ago=3 * DAY_SECONDS), call("recent", ago=DAY_SECONDS)])
    append_calls(config := fresh(keep_days=2), [call("new")])
    assert queries(config) == ["recent", "new"]
    assert b"bygone" not in record_file(config).read_bytes()


def test_the_file_keeps_to_its_size_by_dropping_the_oldest(fresh, call):
    config = fresh(max_megabytes=0.1)
    for start in range(0, 3000, 600):
        append_calls(config, [call(str(number)) for number in range(start, start + 600)])
        assert record_file(config).stat().st_size <= 100_000
    kept = queries(config)
    assert len(kept) > 200
    assert kept == [str(number) for number in range(3000 - len(kept), 3000)]


def test_a_damaged_file_is_explained_to_a_reader_and_set_aside_by_a_writer(fresh, call):
    record_file(config := fresh()).write_bytes(b"not a database" * 100)
    with pytest.raises(DsError, match="remove it"):
        read_calls(config, 0)
    append_calls(config, [call("tag")])
    assert queries(config) == ["tag"]
    assert (config.state / "usage.damaged").read_bytes().startswith(b"not a database")


def test_writers_that_start_together_lose_nothing(fresh, call):
    config = fresh()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: append_calls(config, [call(str(number))]), range(24)))
    assert sorted(map(int, queries(config))) == [*range(24)]


def test_calls_wait_out_a_full_disk(project):
    config = project({})
    done = subprocess.run([sys.executable, "-c", ON_A_FULL_DISK], cwd=config.folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("Usage is not being recorded")) == (0, 1)
    assert len(read_calls(config, 0)) == 1000
    assert (config.state / ".gitignore").read_text() == "*\n"


def test_only_so_many_calls_wait(fresh, call):
    recorder = Recorder(fresh)
    for number in range(MAX_WAITING + 2):
        recorder.add(call(str(number)))
    recorder.stop()
    assert queries(fresh()) == [str(number) for number in range(2, MAX_WAITING + 2)]
