"""Whether a project has what was asked for."""

from ds_catalog.search.ranking import Scores

# Fitted on the tuning systems, to flag about one in twenty of the needs that do have an answer.
_CLARITY = 0.6
"""The plainer it is which pattern is wanted, the less a poor fit can be put down to the wording."""
_COVERAGE = 15.0
_FITS = -9.0
_NOT_NOISE = -8.0
"""Below this the need resembles nothing at all."""


def is_confident(scores: Scores, readable: bool) -> bool:
    best = float(scores.total.max())
    fit = best - _CLARITY * scores.clarity + _COVERAGE * scores.coverage
    return scores.is_named or (readable and best > _NOT_NOISE and fit > _FITS)
