import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

# Seeded and quick. CAROM_TEST_EFFORT multiplies the rounds, as it does in the C tests.
settings.register_profile(
    "carom",
    max_examples=60 * int(os.environ.get("CAROM_TEST_EFFORT", "1")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("carom")


@pytest.fixture
def root():
    return Path(__file__).parents[2]
