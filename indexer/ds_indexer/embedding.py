"""Text to unit vectors: the default ONNX model, or any sentence-transformers model."""

import os
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ds_indexer.errors import DsError

# Both libraries report usage to their makers unless these are set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

Vectors = NDArray[np.float32]

_DEFAULT_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_ONNX_FILE = "onnx/model_quantized.onnx"
_TOKENIZER_FILE = "tokenizer.json"
_NAMED_MODELS = {"multilingual": "ibm-granite/granite-embedding-107m-multilingual"}
_OWNERS = ("", "sentence-transformers/")
"""Where sentence-transformers looks for a name."""
_MAX_TOKENS = 128
"""MiniLM was trained on texts of this length, and descriptions lead with what matters."""
_CORES = os.process_cpu_count() or 1


class Encoder(Hashable, Protocol):
    def documents(self, texts: Sequence[str]) -> Vectors: ...

    def query(self, text: str) -> Vectors: ...


class OnnxEncoder:
    """Runs each text alone: the model quantizes per batch, so a vector would otherwise depend on its neighbours."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER_FILE))
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The higher levels take longer to load and run no faster.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(folder / _ONNX_FILE, options, ["CPUExecutionProvider"])

    def documents(self, texts: Sequence[str]) -> Vectors:
        with ThreadPoolExecutor(_CORES) as pool:
            return np.array(list(pool.map(self.query, texts)))

    def query(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pooled: Vectors = self._session.run(None, inputs)[0][0].sum(axis=0)
        return pooled / np.linalg.norm(pooled)


class TransformerEncoder:
    def __init__(self, name: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError:
            raise DsError(f'embedding.model: "{name}" needs sentence-transformers; install ds-mcp[models]') from None
        from transformers.utils import logging

        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        full_precision = {"dtype": "float32"}  # Half-precision weights are slow on most processors.
        try:
            self._model = SentenceTransformer(name, model_kwargs=full_precision, local_files_only=True)
        except OSError:
            self._model = SentenceTransformer(name, model_kwargs=full_precision)

    def documents(self, texts: Sequence[str]) -> Vectors:
        return self._encode(self._model.encode_document, list(texts))

    def query(self, text: str) -> Vectors:
        return self._encode(self._model.encode_query, text)

    @staticmethod
    def _encode(encode: Callable[..., Any], texts: str | list[str]) -> Vectors:
        return np.asarray(encode(texts, normalize_embeddings=True, show_progress_bar=False), dtype=np.float32)


def load_encoder(model: str, base: Path) -> Encoder:
    """`model` as the config spells it; a folder is relative to `base`."""
    return _load(str(_own_folder(model, base) or model))


def is_downloaded(model: str, base: Path) -> bool:
    """Whether loading it needs no network."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    if model == "default":
        return all((_cached_default() / name).is_file() for name in (_ONNX_FILE, _TOKENIZER_FILE))
    if _own_folder(model, base):
        return True
    name = _NAMED_MODELS.get(model, model)
    try:
        return any(isinstance(try_to_load_from_cache(owner + name, "config.json"), str) for owner in _OWNERS)
    except HFValidationError:
        return False


def _own_folder(model: str, base: Path) -> Path | None:
    folder = base / os.path.expanduser(model)
    return folder.resolve() if model not in ("default", *_NAMED_MODELS) and folder.is_dir() else None


@cache
def _load(model: str) -> Encoder:
    try:
        if model == "default":
            return OnnxEncoder(_default_folder())
        if Path(model, _ONNX_FILE).is_file() and not Path(model, "modules.json").exists():
            return OnnxEncoder(Path(model))
        return TransformerEncoder(_NAMED_MODELS.get(model, model))
    except DsError:
        raise
    except Exception as error:  # The hub, onnxruntime and tokenizers share no narrower base class.
        cause = str(error).strip().partition("\n")[0]
        raise DsError(f'embedding.model: cannot load "{model}": {cause}') from error


def _cached_default() -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    # The hub's documented cache layout. Looking there first spares each launch the hub client's import.
    return Path(HF_HUB_CACHE, f"models--{_DEFAULT_REPOSITORY.replace('/', '--')}", "snapshots", _DEFAULT_REVISION)


def _default_folder() -> Path:
    folder = _cached_default()
    for name in (_ONNX_FILE, _TOKENIZER_FILE):
        if not (folder / name).is_file():
            from huggingface_hub import hf_hub_download

            hf_hub_download(_DEFAULT_REPOSITORY, name, revision=_DEFAULT_REVISION)
    return folder
