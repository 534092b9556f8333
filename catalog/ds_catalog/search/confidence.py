"""Whether a project has what was asked for."""

from ds_catalog.search.ranking import Scores

# Fitted on the tuning systems, to flag about one in twenty of the needs that do have an answer.
_CLARITY = 0.8
"""The plainer it is which pattern is wanted, the less a poor fit can be put down to the wording."""
_FITS = -13.3
_NOT_NOISE = -6.8
"""Below this the need resembles nothing at all."""
_COVERED = 0.7


def is_confident(scores: Scores, readable: bool) -> bool:
    best = float(scores.total.max())
    fits = best > _NOT_NOISE and best - _CLARITY * scores.clarity > _FITS
    return scores.is_named or (readable and (fits or scores.coverage > _COVERED))
