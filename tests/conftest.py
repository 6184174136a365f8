import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from rocteach import set_language

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def tidy_up():
    yield
    plt.close("all")
    set_language("en")
