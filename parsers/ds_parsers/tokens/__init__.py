"""Design tokens from stylesheets and token files."""

from ds_parsers.tokens.json_tokens import read_token_files
from ds_parsers.tokens.merging import merge
from ds_parsers.tokens.stylesheets import read_stylesheet_tokens

__all__ = ["merge", "read_stylesheet_tokens", "read_token_files"]
