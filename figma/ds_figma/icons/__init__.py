"""Icon layers become icons that exist. Missing ones, and all images, become placeholders."""

from ds_figma.icons.pictures import Picture

__all__ = ["Picture"]
