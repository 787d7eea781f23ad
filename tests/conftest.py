"""Settings for every test: repeatable hypothesis runs, and a cache apart from the user's."""

import os

from hypothesis import HealthCheck, settings

from support import ROOT

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
# For a longer hunt with fresh examples: scripts/test --hypothesis-profile thorough
settings.register_profile(
    "thorough", settings.get_profile("repeatable"), derandomize=False, max_examples=5000
)
settings.load_profile("repeatable")

# Kept between runs, so that each curve is compiled once. A test of a cold cache sets its own.
os.environ["GENUS2KIT_CACHE"] = str(ROOT / ".test_cache")


def pytest_addoption(parser):
    parser.addoption("--sanitized", action="store_true", help="given by scripts/test-sanitized")


def pytest_collection_modifyitems(config, items):
    """The checks for leaks choose their own compilers and checkers."""
    if config.getoption("sanitized"):
        unsuited = {"constant_time", "unsanitized"}
        left_out = [item for item in items if unsuited & {m.name for m in item.iter_markers()}]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]
