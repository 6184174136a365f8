"""Settings for every test, notebooks included, whichever folder pytest starts in."""

collect_ignore = ["tests/released"]  # they have no outputs; tests/test_released.py runs them


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(config.rootpath / "tests" / "nbval.cfg")
