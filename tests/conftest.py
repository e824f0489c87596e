import gc

from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run gives the same result on any machine under any load.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=3_000)
settings.load_profile("seeded")

# Workers take files in this order. The first two compile one search each, side by side. Then come
# the longest, so that no worker is left with one of those while the others have finished.
FIRST = (
    *("tests/bots/test_expert.py", "tests/search/test_solve.py"),
    *("tests/site/", "tests/test_notebooks.py", "tests/search/", "tests/browser/", "tests/coach/"),
    *("tests/lessons/", "tests/studies/", "tests/test_", "tests/training/", "tests/widget/"),
)


def pytest_collection_modifyitems(items):
    def place(item):
        places = (n for n, start in enumerate(FIRST) if item.nodeid.startswith(start))
        return next(places, len(FIRST))

    items.sort(key=place)
    gc.freeze()  # The collector need not look through the loaded modules again and again.
