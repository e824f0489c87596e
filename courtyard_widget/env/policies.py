"""A policy that was trained in an environment, as a bot."""

import copy
from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any

import gymnasium

from ..errors import CourtyardError, quoted
from ..moves import Move
from ..position import View, as_view
from .solitaire import SolitaireEnv

Policy = Callable[[Any, Any], Any]


def as_bot(policy: Policy, env: gymnasium.Env[Any, Any]) -> Callable[[View], Move]:
    """A bot that plays `policy(observation, action_mask)`, shown things as `env` would show them.

    The environment's observation and action wrappers are applied, as they are at this moment.
    """
    if not callable(policy) or not isinstance(getattr(env, "unwrapped", None), SolitaireEnv):
        raise CourtyardError(
            "as_bot takes a function of (observation, action_mask), and then one of this "
            f"package's environments, not {quoted(policy)} and {quoted(env)}."
        )
    return _PolicyBot(policy, _copy(env, {}))


def _copy(env: Any, copies: dict[int, Any]) -> Any:
    """Copy an environment without its episode, and without the wrappers that a bot can't use.

    Those may hold a log file or a video. `copies` is the memo for `deepcopy`.
    """
    functions = {}
    if isinstance(env, gymnasium.Wrapper):
        if _needs_history(env):
            raise CourtyardError(
                f"A bot sees only the table, so it can't do what {type(env).__name__} does."
            )
        inner = _copy(env.env, copies)
        if not isinstance(env, gymnasium.ObservationWrapper | gymnasium.ActionWrapper):
            copies[id(env)] = inner
            return inner
        for name, function in vars(env).items():
            if isinstance(function, FunctionType) and function.__module__.startswith("gymnasium."):
                functions[name] = _closed_over(function, env.env, inner)
    elif type(env) is SolitaireEnv:
        copies[id(env)] = SolitaireEnv(env.rules, mask=env.mask)
    twin = copy.deepcopy(env, copies)
    vars(twin).update(functions)  # From Python 3.14, `deepcopy` looks up no function in its memo.
    return twin


def _closed_over(function: FunctionType, old: object, new: object) -> FunctionType:
    """Copy a function so that it uses another environment, which `deepcopy` would not do."""
    cells = [CellType(new) if c.cell_contents is old else c for c in function.__closure__ or ()]
    return FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, tuple(cells)
    )


class _PolicyBot:
    def __init__(self, policy: Policy, env: Any) -> None:
        self.__name__ = getattr(policy, "__name__", type(policy).__name__)
        self._policy = policy
        self._wrappers = []  # the outermost first
        while isinstance(env, gymnasium.Wrapper):
            self._wrappers.append(env)
            if isinstance(env, gymnasium.wrappers.NormalizeObservation):
                env.update_running_mean = False
            env = env.env
        self._env: SolitaireEnv = env

    def __call__(self, view: View) -> Move:
        observation, mask = self._env.observe(as_view(view))
        for wrapper in reversed(self._wrappers):
            if isinstance(wrapper, gymnasium.ObservationWrapper):
                observation = wrapper.observation(observation)
        action = self._policy(observation, mask)
        for wrapper in self._wrappers:
            if isinstance(wrapper, gymnasium.ActionWrapper):
                action = wrapper.action(action)
        return self._env.action_to_move(action)


def _needs_history(wrapper: gymnasium.Wrapper[Any, Any, Any, Any]) -> bool:
    wrappers = gymnasium.wrappers
    if isinstance(wrapper, gymnasium.ObservationWrapper):
        return isinstance(wrapper, wrappers.TimeAwareObservation | wrappers.DelayObservation)
    return bool(wrapper.observation_space != wrapper.env.observation_space)
