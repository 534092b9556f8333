"""Instances become the library's components: through Code Connect, then by name, and last as a suggestion."""

from ds_figma.instances.matching import Instance

__all__ = ["Instance"]
