"""Cheap marks of what was read, to tell later whether reading again could give anything new."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from ds_parsers.walk import walk


def file_stamp(path: str | Path) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return "missing"
    return f"{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_size}"


def listing_stamp(files: Iterable[Path]) -> str:
    return "listing:" + hashlib.sha256(b"\0".join(map(bytes, files))).hexdigest()[:16]


def has_changed(path: str, stamp: str) -> bool:
    is_listing = stamp.startswith("listing:")
    return stamp != (listing_stamp(walk(Path(path), lambda *_: None)) if is_listing else file_stamp(path))
