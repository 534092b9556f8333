"""The doctor's checks, in the order in which their faults are best fixed."""

from collections.abc import Callable, Iterator

from ds_cli.doctor.clients import check_clients
from ds_cli.doctor.diagnosis import Diagnosis, explained
from ds_cli.doctor.figma import check_figma
from ds_cli.doctor.index import check_index
from ds_indexer.config import Config
from ds_indexer.describe.ledger import Ledger
from ds_indexer.embedding import Encoder, is_downloaded, load_encoder
from ds_indexer.errors import DsError


def examine(load: Callable[[], Config]) -> Iterator[Diagnosis]:
    try:
        config = load()
    except DsError as error:
        yield explained("config", error, "correct the file")
        return
    yield Diagnosis("ok", "config", str(config.file or f"none, for the folder {config.folder}"))
    model, encoder = _model(config)
    yield model
    yield from check_index(config, encoder)
    yield from _descriptions(config)
    yield from check_figma(config)
    if config.file:
        yield from check_clients(config.file)


def _model(config: Config) -> tuple[Diagnosis, Encoder | None]:
    if not is_downloaded(config.model, config.folder):
        fix = "run `ds-mcp index` where Hugging Face can be reached, or give a folder as `model` under [embedding]"
        return Diagnosis("problem", "model", f'"{config.model}" is neither a folder nor downloaded', fix), None
    try:
        return Diagnosis("ok", "model", f'"{config.model}" loads'), load_encoder(config.model, config.folder)
    except DsError as error:
        fix = "replace the model's folder, or delete it from the Hugging Face cache and run `ds-mcp index`"
        return explained("model", error, fix), None


def _descriptions(config: Config) -> Iterator[Diagnosis]:
    settings = config.settings.describe
    if settings.method != "llm":
        return
    from ds_indexer.describe.endpoint import api_key  # openai is slow to import

    try:
        Ledger(config.folder / settings.file)
    except DsError as error:
        yield explained("descriptions", error, "correct the file, or restore it from git")
    try:
        api_key(settings)
    except DsError as error:
        yield Diagnosis("note", "descriptions", str(error), "set it before `ds-mcp describe`; serving needs none")
