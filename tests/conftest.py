"""The real parts that tests share, each loaded once."""

import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def library():
    from core.starter.library import starter_library

    return starter_library()


@pytest.fixture(scope="session")
def renderer(library):
    from core.render.fuse import Renderer

    return Renderer(library)


@pytest.fixture(scope="session")
def encoder():
    from core.language.encoder import TextEncoder

    return TextEncoder.load()


@pytest.fixture(scope="session")
def composer():
    from core.compose.composer import Composer

    return Composer.load()
