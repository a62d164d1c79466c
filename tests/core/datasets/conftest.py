import pytest

from core.datasets.importing import import_parts
from core.language.reader import Reader
from core.library.disk.store import Store
from core.progress import silent


@pytest.fixture(scope="session")
def read(encoder):
    return Reader(encoder).read


@pytest.fixture
def store(tmp_path):
    return Store.create(tmp_path / "library")


@pytest.fixture
def run(store):
    return lambda parts, progress=silent: import_parts(parts, store, progress)
