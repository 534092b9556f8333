"""Reads a file that people write, whatever it is for."""

import stat
from pathlib import Path


class Unreadable(Exception):
    """The message reads on from the file's name."""


def text_of(file: Path, max_bytes: int) -> str:
    """With LF line ends and no BOM."""
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("is not a file")
        if status.st_size > max_bytes:
            raise Unreadable(f"is larger than the limit of {max_bytes / 2**20:.2g} MB")
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise Unreadable("is missing") from None
    except UnicodeDecodeError as error:
        raise Unreadable(f"is not UTF-8 (byte {error.start}); save it as UTF-8") from None
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
