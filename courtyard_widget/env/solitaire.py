"""`SolitaireEnv`, one class for every game."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..drawing.picture import frame
from ..errors import CourtyardError, InvalidMove, InvalidPosition, InvalidRules, quoted
from ..game import Game
from ..moves import Move
from ..position import Position, View, as_view, partial
from ..position.deals import deal_number, deal_numbers
from ..rules import Rules, find_rules
from .actions import possible_moves
from .observations import Encoder, Observation

Info = dict[str, Any]

_MAX_REMEMBERED = 1000


class _Episode(NamedTuple):
    start: Position
    deal: int | None
    moves: list[Move]


class SolitaireEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A game for an agent that sees what a player would. Make one with `gymnasium.make`.

    `rules` is a dict of house rules, or a whole `Rules`. Each episode is one of `deals`, at random.
    `reward` is `"cards"` (1 for a card sent home, -1 for one taken back) or `"win"` (1 for a win).
    `mask` is which moves the action mask offers: all that are `"legal"`, or the `"useful"` ones.
    An illegal action changes nothing and sets `info["illegal"]`; if `strict`, it raises.
    """

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        game: Rules | str = "courtyard",
        *,
        rules: Rules | Mapping[str, Any] | None = None,
        deals: Iterable[int | str] | int = range(1, 10**9),
        reward: Literal["cards", "win"] = "cards",
        mask: Literal["legal", "useful"] = "legal",
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        _check_choice("reward", reward, ["cards", "win"])
        _check_choice("mask", mask, ["legal", "useful"])
        _check_choice("strict", strict, [False, True])
        _check_choice("render_mode", render_mode, [None, *self.metadata["render_modes"]])
        self.rules = _rules_in_force(game, rules)
        """The rules in force."""
        self.actions = possible_moves(self.rules)
        """The move that each action stands for, the same in every position."""
        self.render_mode = render_mode
        self._deals = deal_numbers(deals)
        self.mask = mask
        self._rewards_cards = reward == "cards"
        self._strict = strict
        self._numbers = {move: action for action, move in enumerate(self.actions)}
        self._encoder = Encoder(self.rules)
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = self._encoder.space  # type: ignore[assignment]
        self._position: Position | None = None
        self._offered = b""  # its action mask
        self._episodes: list[_Episode] = []  # this one, then the one before
        self._remembered: dict[tuple[bytes, bool], tuple[bytes, str]] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start an episode: a random one of `deals`, or `options`' `"deal"` or `"position"`."""
        chosen = self._chosen_episode(options or {})
        super().reset(seed=seed)
        deals = self._deals
        episode = chosen or self._dealt(deals[int(self.np_random.integers(len(deals)))])
        self._episodes = [episode, *self._episodes[:1]]
        self._remembered.clear()
        return self._stand_at(episode.start, illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Make a move. The episode terminates when the game is won, or proved stuck."""
        before = after = self._current()
        move = self.action_to_move(action)
        legal = self._offered[action] or (self.mask == "useful" and move in before.legal_moves)
        if legal or self._strict:
            after = before.after(move)
            self._episodes[0].moves.append(move)
        observation, info = self._stand_at(after, illegal=not legal)
        if self._rewards_cards:
            reward = info["cards_home"] - before.cards_home
        else:
            reward = after.won and not before.won
        return observation, float(reward), info["status"] != "playing", False, info

    def render(self) -> Any:
        """The cards seen: text in mode `"ansi"`, pixels in `"rgb_array"`; `"human"` prints."""
        if self.render_mode == "rgb_array":
            return np.array(frame(self.view()))
        if self.render_mode == "human":
            print(self.view(), end="\n\n")
        return str(self.view()) if self.render_mode == "ansi" else None

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action on offer and 0 for the rest, as in `info["action_mask"]`."""
        self._current()
        return _array(self._offered)

    def action_to_move(self, action: SupportsIndex) -> Move:
        """The move that an action stands for, legal now or not."""
        try:
            if action >= 0 and action is not True and action is not False:  # type: ignore[operator]
                return self.actions[action]
        except (IndexError, TypeError, ValueError):
            pass
        last = len(self.actions) - 1
        raise InvalidMove(f"An action is a whole number from 0 to {last}, not {quoted(action)}.")

    def move_to_action(self, move: str) -> int:
        """The action for one of `actions`, or for any text that means a legal move now."""
        if not (isinstance(move, str) and move in self._numbers):
            move = self._current().parse_move(move)
        return self._numbers[move]  # type: ignore[index]

    def view(self) -> View:
        """What the agent has seen, in the form that a bot takes."""
        return self._current().view()

    def observe(self, view: View) -> tuple[Observation, NDArray[np.int8]]:
        """The observation and the action mask for any view of this game."""
        self._check_rules(view.rules)
        return self._encoder.encode(view), _array(self._mask(view))

    def game(self, *, previous: bool = False) -> Game:
        """The episode so far as a new `Game`, which knows the unseen cards. Not for agents.

        Vector environments reset by themselves: there, `previous` gives the one that just ended.
        """
        self._current()
        if previous and len(self._episodes) < 2:
            raise CourtyardError("There is no previous episode: this is the first.")
        start, deal, moves = self._episodes[1 if previous else 0]
        game = Game(self.rules, deal) if deal else Game(start)
        game.play(*moves)
        return game

    def _current(self) -> Position:
        if self._position is None:
            raise gymnasium.error.ResetNeeded("No cards have been dealt: call reset() first.")
        return self._position

    def _check_rules(self, rules: Rules) -> None:
        if rules != self.rules:
            raise InvalidPosition(f"This environment plays {self.rules!r}, not {rules!r}.")

    def _stand_at(self, position: Position, *, illegal: bool) -> tuple[Observation, Info]:
        """Make a position the current one, and report it to the agent."""
        mask, status = self._mask_and_status(position)
        self._position, self._offered = position, mask
        if self.render_mode == "human":
            self.render()
        # The deal number stays out of the info: it would give away every unseen card.
        info = {
            "action_mask": _array(mask),
            "cards_home": position.cards_home,
            "illegal": illegal,
            "status": status,
        }
        return self._encoder.encode(position.view()), info

    def _mask_and_status(self, position: Position) -> tuple[bytes, str]:
        """Work both out, or remember them: agents go in circles, and `stuck` can take a search."""
        key = position.state, position.pass_number > 1
        if found := self._remembered.get(key):
            return found
        if len(self._remembered) == _MAX_REMEMBERED:
            self._remembered.clear()
        found = self._remembered[key] = self._mask(position), position.status
        return found

    def _mask(self, table: Position | View) -> bytes:
        moves = table.legal_moves
        if self.mask == "useful":  # a game that goes on always offers something
            moves = as_view(table).useful_moves or table.way_on[:1] or moves
        mask = bytearray(len(self.actions))
        for move in moves:
            mask[self._numbers[move]] = 1
        return bytes(mask)

    def _dealt(self, deal: SupportsIndex | str) -> _Episode:
        number = deal_number(deal)
        return _Episode(Position.deal(self.rules, number), number, [])

    def _chosen_episode(self, options: dict[str, Any]) -> _Episode | None:
        if not isinstance(options, Mapping) or [*options] not in ([], ["deal"], ["position"]):
            raise CourtyardError(
                f'options takes one key, "deal" or "position", not {quoted(options)}.'
            )
        if "position" not in options:
            return self._dealt(options["deal"]) if options else None
        start = options["position"]
        if not isinstance(start, Position):
            raise InvalidPosition(f'"position" must be a Position, not {quoted(start)}.')
        if isinstance(start, partial.PartialPosition):
            partial.refuse(start, "An environment needs")
        self._check_rules(start.rules)
        self._encoder.check_fits(start)
        return _Episode(start, None, [])


def _array(mask: bytes) -> NDArray[np.int8]:
    return np.frombuffer(bytearray(mask), np.int8)  # a copy, which the agent may change


def _check_choice(name: str, value: object, choices: list[Any]) -> None:
    if value not in choices:
        wanted = " or ".join(map(repr, choices))
        raise CourtyardError(f"{name} must be {wanted}, not {quoted(value)}.")


def _rules_in_force(game: Rules | str, rules: Rules | Mapping[str, Any] | None) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if rules is None or isinstance(rules, Mapping):
        return find_rules(game).replace(**rules or {})
    raise InvalidRules(
        f'rules must be a Rules or a dict like {{"passes": 3}}, not {quoted(rules)}.'
    )
