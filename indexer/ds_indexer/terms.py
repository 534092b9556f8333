"""Words as they are compared, in names and in prose."""

from functools import lru_cache
from itertools import pairwise

from Stemmer import Stemmer

from ds_parsers.names import words

_STOP_WORDS = frozenset(
    "a an and any are as at be been but by can component components do does for from has have how i if in into is it "
    "its let lets me my need of on or our should so some something that the their them then there these they this to "
    "use used user users using want was we what when where which while who will with without would you your".split()
)


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _STOP_WORDS]


def terms(text: str) -> list[str]:
    return [term for word in content_words(text) for term in _terms_of(word)]


def phrases(text: str) -> list[str]:
    """Each pair of neighbouring words, small ones too: "side by", "on or" and "as they" all tell something."""
    return [f"{first} {second}" for first, second in pairwise(words(text))]


@lru_cache(maxsize=65536)
def _terms_of(word: str) -> tuple[str, ...]:
    if "가" <= word[0] <= "힣":
        # Korean joins particles and endings to its words, so pairs of syllables are compared.
        return tuple(word[start : start + 2] for start in range(max(len(word) - 1, 1)))
    # A Stemmer may not be shared between threads, and costs little to make.
    return (Stemmer("russian" if "а" <= word[0] <= "я" else "english", 0).stemWord(word),)


def singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")) else word


def name_key(parts: tuple[str, ...]) -> str:
    """One spelling for `text field`, `TextField` and `textfields`."""
    return singular("".join(parts))
