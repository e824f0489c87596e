import pytest

from courtyard_widget.coach import comparison
from courtyard_widget.odds import playouts


@pytest.fixture
def few_playouts(monkeypatch):
    """Make reviews quick and rough, for tests that do not depend on how precise they are."""
    monkeypatch.setattr(playouts, "SHUFFLES", comparison.SECOND_LOOK)
    monkeypatch.setattr(comparison, "WORK", 20_000)
