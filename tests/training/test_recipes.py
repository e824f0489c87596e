import numpy as np
import pytest

import courtyard_widget as cw
from courtyard_widget import search
from courtyard_widget.search.common.network import read_weights
from training.__main__ import TRAINERS, main
from training.recipes import RECIPES, Recipe


@pytest.mark.parametrize("kind", RECIPES)
def test_each_shipped_file_has_a_recipe(kind):
    assert {file.stem for file in TRAINERS[kind].WEIGHTS_FOLDER.iterdir()} == set(RECIPES[kind])


@pytest.mark.parametrize(("kind", "name"), [("beam", "busy_aces"), ("expert", "acme")])
def test_the_seed_fixes_the_weights(kind, name, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "COMPILED", False)  # one game is quicker than compiling
    brief = Recipe(games=1, effort=2, rate=0.02, then=Recipe(games=1, effort=4, rate=0.01))
    monkeypatch.setitem(RECIPES[kind], name, brief)
    file, fingerprint = tmp_path / f"{name}.npz", TRAINERS[kind].fingerprint(name)
    count = np.load(TRAINERS[kind].WEIGHTS_FOLDER / file.name)["weights"].size

    def trained(seed):
        main([kind, name, "--seed", seed, "--into", str(tmp_path)])
        return read_weights(file, count, fingerprint).tobytes()

    assert trained("1") == trained("1") != trained("2")
    for other in (count + 1, fingerprint), (count, fingerprint + 1):
        with pytest.raises(cw.CourtyardError, match="fitted to other features"):
            read_weights(file, *other)
