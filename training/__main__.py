"""Make a file of weights from nothing, by its recipe: python -m training expert courtyard"""

import argparse
from pathlib import Path

import numpy as np

from training import beam, expert
from training.network import fit
from training.recipes import RECIPES

TRAINERS = {"beam": beam, "expert": expert}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("search", choices=RECIPES)
    parser.add_argument("name", help="of a game, or of a variant that has weights of its own")
    parser.add_argument(
        "--games", type=int, help="instead of the recipe's number; skips later stages"
    )
    parser.add_argument("--seed", type=int, help="instead of the recipe's")
    parser.add_argument("--into", type=Path, help="a folder, instead of the package's own")
    options = parser.parse_args(arguments)
    trainer, recipes = TRAINERS[options.search], RECIPES[options.search]
    if options.name not in recipes:
        parser.error(f"the {options.search} has recipes for {', '.join(recipes)}")
    changes = {key: vars(options)[key] for key in ("games", "seed")}
    recipe = recipes[options.name]._replace(**{k: v for k, v in changes.items() if v is not None})
    recipe = recipe._replace(then=None) if options.games else recipe
    folder = options.into or trainer.WEIGHTS_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    weights = fit(options.name, recipe, trainer.Trainer(options.name, recipe.seed))
    draft = folder / "draft.npz"
    np.savez_compressed(draft, weights=weights, fingerprint=trainer.fingerprint(options.name))
    draft.replace(folder / f"{options.name}.npz")


if __name__ == "__main__":
    main()
