import pytest

import courtyard_widget as cw

from .page import Page


@pytest.fixture
def sit_at():
    tables = []

    def sit_at(game, **settings):
        tables.append(cw.Table(game, **settings))
        return Page(tables[-1])

    yield sit_at
    for table in tables:
        table.close()
