import os

import pytest
from hypothesis import HealthCheck, settings

from studytrail.engine.api import Course
from studytrail.engine.demo.install import DEMO_COURSE, install_demo

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["TZ"] = "UTC"


@pytest.fixture(autouse=True)
def never_the_real_store(tmp_path, monkeypatch):
    monkeypatch.setenv("STUDYTRAIL_STORE", str(tmp_path / "store.duckdb"))
    monkeypatch.delenv("STUDYTRAIL_DEBUG", raising=False)


@pytest.fixture
def course():
    return Course("Course")


@pytest.fixture(scope="session")
def beside_demo(tmp_path_factory):
    """An empty store with the demo's beside it. No test changes either."""
    store = tmp_path_factory.mktemp("demo") / "store.duckdb"
    install_demo(store, lambda step, share: None)
    return store


@pytest.fixture(scope="session")
def demo(beside_demo):
    return Course(DEMO_COURSE, beside_demo.with_name("store-demo.duckdb"))
