"""What one of the doctor's checks found."""

from dataclasses import dataclass
from typing import Literal

from ds_indexer.errors import DsError


@dataclass(frozen=True, slots=True)
class Diagnosis:
    status: Literal["ok", "note", "problem"]
    subject: str
    message: str
    fix: str = ""


def explained(subject: str, error: DsError, fix: str) -> Diagnosis:
    """Most errors end with their own fix, after a semicolon; `fix` is for the others."""
    cause, _, own_fix = str(error).rpartition("; ")
    return Diagnosis("problem", subject, cause, own_fix) if cause else Diagnosis("problem", subject, own_fix, fix)
