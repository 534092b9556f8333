"""What a caller may ask for at once."""

from ds_indexer.errors import DsError

MAX_QUERY_CHARACTERS = 2000
MAX_NEEDS = 20
MAX_IDS = 50
MAX_RESULTS = 50


def checked_query(text: str, name: str = "query") -> str:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise DsError(f"{name} has {len(text)} characters and the limit is {MAX_QUERY_CHARACTERS}")
    if not text.strip():
        raise DsError(f"{name} is empty; say what is needed")
    return text.strip()
