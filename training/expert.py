"""Fit the expert's weights, by temporal differences over its own play.

Each round plays a batch of games with the weights so far, and moves the evaluation of each view met
towards what followed it. A game teaches most while it is in doubt. So many start from a doubtful
view of the last round, with the unseen cards shuffled, and most are left once they look settled.
Nothing depends on how many games are to come, so a longer recipe goes on where a shorter one ends.
"""

import collections

import numpy as np

import courtyard_widget as cw
from courtyard_widget.engine import CARDS_LEFT
from courtyard_widget.search.common.kernels import BYTE, copy_bytes, kernel
from courtyard_widget.search.common.network import UNIT, chance_of
from courtyard_widget.search.expert import evaluation, rows
from courtyard_widget.search.expert.evaluation import evaluate, list_rows
from courtyard_widget.search.expert.planner import LOST, make_obvious_moves, plan
from courtyard_widget.search.expert.playout import turn_up, unseen_cards
from courtyard_widget.search.expert.tree import ROOT, new_tree, state_at
from training.network import GAMES_A_ROUND, RESTARTS, Learner, nudge
from training.recipes import LAST_DEAL

WEIGHTS_FOLDER, fingerprint = evaluation.WEIGHTS_FOLDER, evaluation.fingerprint
MAX_VIEWS = 500 * GAMES_A_ROUND
ROUNDS_KEPT, SHARE_LEARNED = 8, 0.6
"""Views are learned from in random order over some rounds, as those of one game are alike."""
ENDGAME_BUDGET, ENDGAME_EFFORTS = 150, 4
"""Once every card is seen, a plan has at least so many nodes, and so many times the usual."""
CONSOLATION, WARM_UP = 0.03, 1000
"""What a loss is worth with nearly every card home. It falls from 1 over the first games, which
gives a slope before any win."""
SETTLED, PLAYED_OUT = 0.02, 8
"""A game may be left when its chance is this near to 0 or 1, but one in so many never is."""
FEW_UNSEEN = 21
"""With no more unseen cards than this, the luck of each is worth the time that it takes to tell."""
TRACE = 0.85
"""How much a target leans on how the game ended, and not on the next position's score."""
WITHIN_A_PLAN = -1


def luck(tree, cards, unseen):
    """How much better than the average unseen card the next one is. Its mean is 0."""
    total, first, trial = 0.0, 0.0, state_at(tree, ROOT + 1)
    for i in range(unseen):
        copy_bytes(trial, tree.states, tree.size)
        if turn_up(trial, cards[i:]) > 1:
            return 0.0
        value = chance_of(evaluate(tree, trial))
        total += value
        first = first if i else value
    return first - total / unseen


@kernel
def play(tree, cards, unseen, effort, settled, views, values, lucks, first, limit):
    """Play from the state at ROOT, noting views from `first` on.

    Returns where they end, and whether the game was left because its chance had settled.
    """
    state, end, dealt = tree.states, first, 0
    while state[CARDS_LEFT] and end + tree.budget + 3 < limit:
        if make_obvious_moves(tree, state):
            if unseen - dealt <= FEW_UNSEEN and end > first:
                lucks[end - 1] += luck(tree, cards[dealt:], unseen - dealt)
            dealt += turn_up(state, cards[dealt:])
        elif state[CARDS_LEFT]:
            goal = node = plan(tree, effort if dealt < unseen else tree.budget, True)
            while True:
                copy_bytes(views[end * tree.size :], state_at(tree, node), tree.size)
                values[end], lucks[end] = WITHIN_A_PLAN, 0
                end += 1
                if node == ROOT:
                    break
                node = tree.parents[node]
            chance = values[end - 1] = chance_of(tree.scores[goal])
            if tree.scores[goal] == LOST:
                break
            if min(chance, 1 - chance) < settled and dealt < unseen:
                return end, True
            copy_bytes(state, state_at(tree, goal), tree.size)
    return end, False


@kernel
def look_back(values, lucks, first, end, result):
    """Turn a game's values into targets: TD(lambda), with the luck of the cards taken out."""
    later = target = result
    for view in range(end - 1, first - 1, -1):
        if values[view] != WITHIN_A_PLAN:
            target = later - lucks[view]
            later = TRACE * target + (1 - TRACE) * values[view]
        values[view] = target


@kernel
def learn(tree, weights, squares, slopes, views, values, order, count, rate):
    for i in range(count):
        found = list_rows(tree, views[order[i] * tree.size :])
        nudge(weights, squares, slopes, tree.features, found, values[order[i]], rate)


class Trainer:
    def __init__(self, name, seed):
        self.rules, self.rng = evaluation.FITTED[name], np.random.default_rng(seed)
        self.learner = Learner(rows.ROWS, UNIT, self.rng)
        self.network = evaluation.as_network(name, self.learner.table.ravel().data)
        self.opening = self.new_deal()
        self.views = np.empty((ROUNDS_KEPT * MAX_VIEWS, len(self.opening)), BYTE)
        self.values, self.lucks = np.zeros((2, len(self.views)))
        self.kept, self.doubtful = collections.deque(maxlen=ROUNDS_KEPT), []

    def new_deal(self):
        return cw.Position.deal(self.rules, self.rng.integers(1, LAST_DEAL)).view().state

    def play_game(self, state, first, limit, may_leave):
        """Returns the chance that each view's plan had, and the result. The views get targets."""
        tree, notes = self.tree, (self.values.data, self.lucks.data)
        tree.states[: tree.size] = state
        cards = self.rng.permutation(unseen_cards(self.rules, state)).astype(BYTE).data
        consolation = max(CONSOLATION, 1 - self.learner.rounds * GAMES_A_ROUND / WARM_UP)
        settled = SETTLED * self.rng.random() * (may_leave and consolation == CONSOLATION)
        game = tree, cards, len(cards), self.stage.effort, settled
        end, is_settled = play(*game, self.views.ravel().data, *notes, first, limit)
        chances, left = self.values[first:end].copy(), tree.states[CARDS_LEFT]
        result = consolation * (1 - left / self.rules.pack_size) if left else 1.0
        result = float(chances[-1]) if is_settled else result
        look_back(*notes, first, end, result)
        return chances, result

    def play_round(self, stage, games):
        """Returns the results of the new deals."""
        budget = max(ENDGAME_BUDGET, ENDGAME_EFFORTS * stage.effort)
        self.stage, self.tree = stage, new_tree(self.rules, self.opening, budget, self.network)
        first = end = self.learner.rounds % ROUNDS_KEPT * MAX_VIEWS
        starts = self.doubtful[:games] + [self.new_deal() for _ in range(len(self.doubtful), games)]
        doubts, results = [], []
        for number, state in enumerate(starts):
            chances, result = self.play_game(state, end, first + MAX_VIEWS, number % PLAYED_OUT > 0)
            doubts.append(np.maximum(chances * (1 - chances), 1e-12))
            results.append(result)
            end += len(chances)
        doubt, results = np.concatenate(doubts), results[len(self.doubtful) :]
        picks = self.rng.choice(len(doubt), RESTARTS, p=doubt / doubt.sum())
        self.doubtful = [self.views[first + pick].tobytes() for pick in picks]
        self.kept.append(np.arange(first, end))
        self.learn_round()
        return results

    def learn_round(self):
        count = int(SHARE_LEARNED * len(self.kept[-1]))
        order = self.rng.choice(np.concatenate(self.kept), count)
        examples = self.views.ravel().data, self.values.data, order.data, count
        learn(self.tree, *self.learner.model, *examples, self.stage.rate)
