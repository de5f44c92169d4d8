import gzip
import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from mostrador.cli import main
from mostrador.scenario import scenario_file
from tests import price_list
from tests.model_server import ModelServer

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
price_list.install()


@pytest.fixture(scope="session")
def public_data():
    """Other people's conversations and token counts, which are not part of this repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"the public test data is not at {folder}")
    return folder


@pytest.fixture(autouse=True, scope="session")
def isolated(tmp_path_factory):
    """No test sees the operator's settings or data. Plain tiktoken finds its tables in its own cache."""
    cache = tmp_path_factory.mktemp("tiktoken")
    for table in (Path(__file__).parents[1] / "mostrador/counting/tokenizers/vocabularies").glob("*.gz"):
        url = f"https://openaipublic.blob.core.windows.net/encodings/{table.stem}"
        (cache / hashlib.sha1(url.encode()).hexdigest()).write_bytes(gzip.decompress(table.read_bytes()))
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("MOSTRADOR_")]:
            patch.delenv(name)
        patch.setenv("TIKTOKEN_CACHE_DIR", str(cache))
        patch.setenv("MOSTRADOR_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH. Without it the test is skipped, except in CI, where it fails."""

    def find(*names):
        if found := next(filter(None, map(shutil.which, names)), None):
            return found
        message = f"{names[0]} is not on PATH. Install it, for example with: apt-get install {names[0]}"
        return (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(message)

    return find


@pytest.fixture
def cli(capsys, tmp_path):
    """Runs a command on a text or a scenario. Returns its output, or its exit status and error."""

    def run(command, content, *options):
        file = tmp_path / "input.txt"
        file.write_text(content if isinstance(content, str) else scenario_file.dumps(content), encoding="utf-8")
        try:
            status = main([command, str(file), *map(str, options)])
        except SystemExit as stop:
            status = stop.code
        out, error = capsys.readouterr()
        if status:
            return status, error
        return json.loads(out) if command not in ("link", "export") else out.strip()

    return run


@pytest.fixture
def model_server():
    with ModelServer() as server:
        yield server
