"""What the index records of its model, so that a query never meets another model's vectors."""

import numpy as np

from ds_indexer.embedding import Encoder
from ds_indexer.manifest import ModelInfo

_PROBE = "Ask before deleting the file"
_TRANSLATIONS = ("Спросить перед удалением файла", "파일을 삭제하기 전에 물어보기")
_UNRELATED = "A row of tabs with icons"
_SAME = 0.98
"""Quantized arithmetic differs a little between processors; another model differs a lot."""
_UNDERSTOOD = 0.5
"""To a model that reads it, a translation is over this share of the way from unrelated English to the original."""


def model_info(name: str, encoder: Encoder) -> ModelInfo:
    probe = encoder.query(_PROBE)
    unrelated = probe @ encoder.query(_UNRELATED)
    threshold = unrelated + _UNDERSTOOD * (1 - unrelated)
    multilingual = all(probe @ encoder.query(text) > threshold for text in _TRANSLATIONS)
    return ModelInfo(name, tuple(round(float(x), 4) for x in probe), multilingual)


def is_same_model(info: ModelInfo, encoder: Encoder) -> bool:
    probe = encoder.query(_PROBE)
    return len(probe) == len(info.probe) and float(probe @ np.array(info.probe)) > _SAME
