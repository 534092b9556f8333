"""Access tokens. Only their hashes are stored, beside the index, so every replica sees a revocation at once."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import msgspec

from ds_indexer.config import Config
from ds_indexer.errors import DsError, suggest
from ds_indexer.state import writing
from ds_indexer.store import Store, open_store

FORMAT = 1
_DOCUMENT = "tokens.json"


@dataclass(frozen=True, slots=True)
class AccessToken:
    name: str
    sha256: str
    """A token is 256 random bits, so a slow hash would add nothing."""
    projects: tuple[str, ...] | None
    """None for every project, later ones too."""
    created_at: str
    revoked_at: str | None = None
    """A revoked token stays on record, so revoking the last one does not open the server."""


@dataclass(frozen=True, slots=True)
class _Tokens:
    format: int
    tokens: tuple[AccessToken, ...] = ()


def read_tokens(store: Store) -> tuple[AccessToken, ...]:
    data = store.read(_DOCUMENT)
    try:
        stored = _Tokens(FORMAT) if data is None else msgspec.json.decode(data, type=_Tokens)
    except msgspec.DecodeError as error:
        raise DsError(
            f"{_DOCUMENT} is damaged ({error}); restore it, or remove it and create the tokens anew"
        ) from None
    if stored.format != FORMAT:
        raise DsError(f"{_DOCUMENT} has format {stored.format} and this ds-mcp reads {FORMAT}; upgrade ds-mcp")
    return stored.tokens


def find_token(tokens: Sequence[AccessToken], secret: str) -> AccessToken | None:
    wanted = _hash(secret)
    return next((t for t in tokens if not t.revoked_at and secrets.compare_digest(t.sha256, wanted)), None)


def create_token(config: Config, name: str, projects: Sequence[str] | None) -> str:
    known = dict.fromkeys(key for project in config.settings.projects for key in (project.id, project.key))
    for project in projects or ():
        if project not in known:
            raise DsError(f'there is no project "{project}"; {suggest(project, known)}')
    secret = f"dsm_{secrets.token_urlsafe(32)}"

    def add(tokens: Sequence[AccessToken]) -> Sequence[AccessToken]:
        if any(token.name == name and not token.revoked_at for token in tokens):
            raise DsError(f'a token named "{name}" exists; revoke it first, or choose another name')
        return [*tokens, AccessToken(name, _hash(secret), None if projects is None else tuple(projects), _now())]

    _change(config, add)
    return secret


def revoke_token(config: Config, name: str) -> None:
    def revoke(tokens: Sequence[AccessToken]) -> Sequence[AccessToken]:
        live = [token.name for token in tokens if not token.revoked_at]
        if name not in live:
            raise DsError(f'there is no token "{name}"' + (f"; {suggest(name, live)}" if live else ""))
        return [replace(t, revoked_at=_now()) if t.name == name and not t.revoked_at else t for t in tokens]

    _change(config, revoke)


def _change(config: Config, change: Callable[[Sequence[AccessToken]], Sequence[AccessToken]]) -> None:
    store = open_store(config)
    # Locks of their own, so that a revocation never waits for an indexing run.
    with writing(config.state, lambda *_: None, "tokens.lock"), store.lock("tokens", lambda *_: None):
        store.replace(_DOCUMENT, msgspec.json.encode(_Tokens(FORMAT, tuple(change(read_tokens(store))))))


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
