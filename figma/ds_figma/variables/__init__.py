"""Figma's variables and styles as tokens in code."""

from ds_figma.variables.definitions import read_definitions
from ds_figma.variables.mapper import Mapper, VariableMap
from ds_figma.variables.model import Mapped, Unmapped

__all__ = ["Mapped", "Mapper", "Unmapped", "VariableMap", "read_definitions"]
