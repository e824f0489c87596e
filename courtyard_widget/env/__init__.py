"""A Gymnasium environment for each game: `gymnasium.make("courtyard_widget.env:Coyote-v0")`."""

from ..rules import GAMES

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The environments need Gymnasium: pip install gymnasium", name="gymnasium"
    ) from error

from .policies import as_bot
from .solitaire import SolitaireEnv

__all__ = ["IDS", "MAX_EPISODE_STEPS", "SolitaireEnv", "as_bot"]

IDS = {name: name.title().replace("_", "") + "-v0" for name in GAMES}
"""Each game's id in Gymnasium: `IDS["busy_aces"]` is `"BusyAces-v0"`."""
MAX_EPISODE_STEPS = 1000
"""Where an episode is truncated, unless `gymnasium.make` is given `max_episode_steps`."""

for _game, _id in IDS.items():
    gymnasium.register(
        _id,
        entry_point=f"{__name__}:SolitaireEnv",
        max_episode_steps=MAX_EPISODE_STEPS,
        kwargs={"game": _game},
    )
