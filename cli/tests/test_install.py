import json
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def call(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, with_pip=True)
    return folder / "bin"


def wheel(folder):
    call(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_outside_the_checkout_does_the_main_job_without_torch(environment, examples, source):
    pip = (environment / "python", "-m", "pip", "--quiet")
    call(*pip, "uninstall", "--yes", "ds-mcp")
    call(*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source(examples / "dist"))
    assert not list(environment.parent.glob("lib/*/site-packages/torch"))
    reply = call(environment / "ds-mcp", "search", "confirm before deleting", "--limit=3", "--json", cwd=examples)
    names = {result["name"] for result in json.loads(reply)["results"]}
    assert names == {"ConfirmDialog", "HarborDialog", "harborConfirmation"}


def test_the_wheel_has_every_file_of_the_packages(tmp_path):
    tracked = call("git", "ls-files", "--", ":(glob)*/ds_*/**", cwd=CHECKOUT).splitlines()
    assert any(file.endswith(".html") for file in tracked)
    with zipfile.ZipFile(wheel(tmp_path)) as archive:
        assert {file.split("/", 1)[1] for file in tracked} <= set(archive.namelist())
