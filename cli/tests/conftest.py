import subprocess
import sys

import pytest
from click.testing import CliRunner

from ds_cli.main import cli


@pytest.fixture
def run(monkeypatch):
    """Run a command that succeeds, in this process, and return its standard output."""

    def run_command(folder, *arguments):
        monkeypatch.chdir(folder)
        result = CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run_command


@pytest.fixture
def fail():
    """Run a command that fails, as a process, and return its standard error."""

    def run_process(folder, *arguments):
        done = subprocess.run([sys.executable, "-m", "ds_cli", *arguments], cwd=folder, capture_output=True, text=True)
        assert done.returncode == 1, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    return run_process
