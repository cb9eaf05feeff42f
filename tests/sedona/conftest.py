import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of the short subset that CI runs")


@pytest.fixture
def in_new_jvm():
    """Calls a function in a process of its own, since a JVM has one release and one heap."""

    def call(function, *arguments):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(function, *arguments).result()

    return call
