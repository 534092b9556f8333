"""One direction in a model's space for each pattern, learnt from the pattern's texts.

Embedding those thousands of texts would be most of a first index, so the result ships for the two named models.
`python -m ds_indexer.lexicon.axes` writes it anew after the lexicon changes.
"""

import hashlib
from pathlib import Path

import numpy as np

from ds_indexer.embedding import Encoder, Vectors, load_encoder
from ds_indexer.lexicon import Pattern, patterns
from ds_indexer.manifest import ModelInfo
from ds_indexer.model_check import is_same_model, model_info
from ds_indexer.state import Progress

SHIPPED_MODELS = ("default", "multilingual")
_SHRINKAGE = 0.35
"""A few thousand texts cannot pin down a full covariance, so it is blended with a sphere."""


def pattern_axes(model: ModelInfo, encoder: Encoder, progress: Progress) -> Vectors:
    """A row for each pattern, then the centre. (vector - centre) @ row is about 1 for a text of that pattern."""
    shipped = shipped_axes(model, encoder)
    return _learn(model, encoder, progress) if shipped is None else shipped


def shipped_axes(model: ModelInfo, encoder: Encoder) -> Vectors | None:
    for name in SHIPPED_MODELS:
        with np.load(_file(name)) as saved:
            probe = tuple(saved["probe"].tolist())
            if saved["texts"] == _digest(model) and is_same_model(ModelInfo(name, probe, model.multilingual), encoder):
                return np.asarray(saved["axes"], dtype=np.float32)
    return None


def _texts(pattern: Pattern, model: ModelInfo) -> list[str]:
    translations = (*pattern.ru, *pattern.ko) if model.multilingual else ()
    return [", ".join(pattern.names[:4]), *pattern.purposes, *pattern.scenarios, *translations]


def _learn(model: ModelInfo, encoder: Encoder, progress: Progress) -> Vectors:
    """Linear discriminants: what varies inside a pattern, such as the product's domain or the language, counts less."""
    groups = []
    for done, pattern in enumerate(patterns().values()):
        progress("Embedding UI patterns", done, len(patterns()))
        groups.append(encoder.documents(_texts(pattern, model)))
    centre = np.concatenate(groups).mean(axis=0)
    means = np.array([group.mean(axis=0) for group in groups]) - centre
    residuals = np.concatenate([group - group.mean(axis=0) for group in groups])
    scatter = residuals.T @ residuals
    scatter = (1 - _SHRINKAGE) * scatter * len(centre) / np.trace(scatter) + _SHRINKAGE * np.eye(len(centre))
    axes = np.linalg.solve(scatter, means.T).T
    lengths = np.sqrt((axes * means).sum(axis=1, keepdims=True))
    return np.vstack([axes / lengths / lengths.mean(), centre]).astype(np.float32)


def _digest(model: ModelInfo) -> str:
    texts = (text for pattern in patterns().values() for text in (pattern.id, *_texts(pattern, model)))
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()


def _file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.npz")


def _write_shipped(name: str) -> None:
    encoder = load_encoder(name, Path.cwd())
    model = model_info(name, encoder)
    axes = _learn(model, encoder, lambda *_: None).astype(np.float16)
    np.savez_compressed(_file(name), axes=axes, probe=model.probe, texts=_digest(model))


if __name__ == "__main__":
    for _name in SHIPPED_MODELS:
        _write_shipped(_name)
