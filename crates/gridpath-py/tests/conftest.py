from pathlib import Path

import pytest


@pytest.fixture
def maps():
    return Path(__file__).parents[3] / "maps"
