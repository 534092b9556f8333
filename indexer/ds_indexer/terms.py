"""Words as they are compared, in names and in prose."""

from functools import lru_cache

from Stemmer import Stemmer

from ds_parsers.names import words

_STOP_WORDS = frozenset(
    "a an and any are as at be been but by can component components do does for from has have how i if in into is it "
    "its let lets me my need of on or our should so some something that the their them then there these they this to "
    "use used user users using want was we what when where which while who will with without would you your".split()
)


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    # A Stemmer may not be shared between threads, and costs little to make.
    return str(Stemmer("russian" if "а" <= word[:1] <= "я" else "english", 0).stemWord(word))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _STOP_WORDS]


def terms(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")) else word


def name_key(parts: tuple[str, ...]) -> str:
    """One spelling for `text field`, `TextField` and `textfields`."""
    return singular("".join(parts))
