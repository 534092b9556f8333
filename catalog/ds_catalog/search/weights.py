"""How much each signal counts, in log-odds. Fitted on the tuning systems of eval/cases, then rounded."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """Setting one to 0 turns its signal off, which is how the evaluation measures what it adds."""

    # Which pattern the need describes.
    pattern_meaning: float = 2.5
    pattern_words: float = 7.5
    pattern_phrases: float = 9.0
    pattern_name: float = 2.5
    """The need says one of the pattern's names, and little else."""
    pattern_head: float = 3.0
    """The need is a short phrase about the pattern: a "save button" is a button, whatever else saves."""

    # Which component fits.
    pattern: float = 2.3
    """It is that pattern."""
    synonym: float = 6.0
    """It is plainly the pattern that the need names, so `Button` is the "primary button" before any special one."""
    general: float = 0.15
    """How much of that goes to the pattern that it is a kind of."""
    resemblance: float = 0.5
    """How much goes to a component whose description only reads like the pattern."""
    meaning: float = 4.5
    words: float = 8.5
    exact_name: float = 50.0
    """More than all else can add up to."""
    spelling: float = 1.0
    """On or off: mend misspelt names first."""
    part: float = 2.1
    main: float = 1.5
    """For a component that has parts or is the usual variant, and that has a page or examples."""
    unusual: float = 3.0
    """For a component of no known pattern, which would otherwise never beat one that has any."""
    echo: float = 3.0
    """Against a name whose words the need merely says, since three other signals have each counted them."""
    modifier: float = 1.6
    """Against modifiers and styles, of which there are many for each component."""
    deprecated: float = 3.5
    context: float = 0.2
    """What `context` counts for beside the need."""
