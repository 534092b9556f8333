"""The config as it is now, for a server that outlives edits to it."""

import logging

from ds_indexer.config import Config, load_config
from ds_indexer.errors import DsError
from ds_parsers.stamps import file_stamp

logger = logging.getLogger(__name__)


class LiveConfig:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._stamp = self._look()

    def __call__(self) -> Config:
        """The same object until the settings change. A file that has become wrong leaves the last good one in force."""
        stamp = self._look()
        if stamp != self._stamp:
            try:
                if (config := load_config(self._config.file)) != self._config:
                    self._config = config
            except DsError as error:
                logger.error("%s; going on with the config as it was", error)
            self._stamp = stamp
        return self._config

    def _look(self) -> str:
        return file_stamp(self._config.file) if self._config.file else ""
