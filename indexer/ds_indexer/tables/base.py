"""What every table of the config is made of."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from ds_indexer.errors import suggest


def one_of(choices: Iterable[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f'"{value}" is not valid; {suggest(value, choices)}')
        return value

    return AfterValidator(check)


def _identifier(value: str) -> str:
    value = unicodedata.normalize("NFC", value)
    if not re.fullmatch(r"\w[\w.+-]*", value):
        raise ValueError(f'"{value}" may hold only letters, digits, ".", "_", "+" and "-"')
    return value


def _web_address(value: str) -> str:
    if not value.startswith(("http://", "https://", "${")):
        raise ValueError("must start with http:// or https://")
    return value


def _path(value: str) -> str:
    if re.search("[\0-\x1f]", value):
        raise ValueError("holds a control character, as \\t or \\n makes; write paths with / or in single quotes")
    return value.replace("\\", "/")


WebAddress = Annotated[str, AfterValidator(_web_address)]
Identifier = Annotated[str, AfterValidator(_identifier)]
PathText = Annotated[str, AfterValidator(_path)]
one_or_many = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Strings = Annotated[tuple[str, ...], one_or_many]
Paths = Annotated[tuple[PathText, ...], one_or_many]


class Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, dict) else ():
            if key == "toolsets" and key not in cls.model_fields:
                raise ValueError('has "toolsets"; move that line to the top of the file, above every table')
            if key not in cls.model_fields:
                raise ValueError(f'unknown key "{key}"; {suggest(key, cls.model_fields)}')
        return table
