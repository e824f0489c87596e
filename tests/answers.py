"""For each notebook's exercise: right answers unlike its solution, and plausible wrong ones."""


def each(head, *bodies):
    return [f"{head}\n    {body}" for body in bodies]


TICKETS = "def tickets(p):"
REPAYS = "def repays(card, p):\n    columns = [c for c in p.tableau if c]"
PUZZLE = """def is_puzzle(p):
    wins = lambda q: cw.solve(q).verdict == "winnable"
    moves = [m for m in p.legal_moves if not (m.to_foundation or m.turns_stock)]
    fills = [m for m in moves if m.source == "w" and not p.pile(m.target)]"""
SEND = "def send_home(g):\n    home = lambda: [m for m in g.legal_moves if m.to_foundation]"
SHARE = "def share_won(p, s):"
KEY = "def key(p):"

ANSWERS = {
    "02-learn-courtyard": (
        each(TICKETS, "return [m.source for m in p.legal_moves if p.empties_column(m)]"),
        each(
            TICKETS,
            "pass",
            "return {f't{n}' for n, c in enumerate(p.tableau, 1) if len(c) == 1}",
            "return {m.source for m in p.legal_moves if m.source[0] == 't'}",
            "return {m.source for m in p.legal_moves if p.empties_column(m) and m.target != 'f'}",
        ),
    ),
    "03-learn-coyote": (
        each(
            REPAYS,
            "return [c for c in columns if (c[0].suit, c[0].rank + 1) == (card.suit, card.rank)]",
        ),
        each(
            REPAYS,
            "pass",
            "return any(c[0].rank + 1 == card.rank for c in columns)",
            "return any((c[0].suit, c[0].rank - 1) == (card.suit, card.rank) for c in columns)",
            "return any((c[-1].suit, c[-1].rank + 1) == (card.suit, card.rank) for c in columns)",
            "return any(c[0].suit == card.suit and c[0].rank < card.rank for c in columns)",
        ),
    ),
    "04-puzzles": (
        each(PUZZLE, "return fills and wins(p) and not wins(p.after(fills[0]))"),
        each(
            PUZZLE,
            "return any(not wins(p.after(m)) for m in fills)",
            "return fills and wins(p)",
            "return wins(p) and any(not wins(p.after(m)) for m in p.legal_moves)",
        ),
    ),
    "05-script-the-table": (
        each(SEND, "while home(): g.play(home()[-1])"),
        each(
            SEND,
            "for move in home(): g.play(move)",
            "for _ in range(2): g.play(*home()[:1])",
            "while g.view().useful_moves: g.play(g.view().useful_moves[0])",
        ),
    ),
    "06-write-a-bot": (["my_bot = keen"], ["my_bot = lambda view: None"]),
    "07-luck-or-skill": (
        each(
            SHARE,
            "return 1 - sum(a.result != b.result == 'won' for a, b in zip(p, s)) / s.wins",
            "return round(sum(a.result == b.result == 'won' for a, b in zip(p, s)) / s.wins, 3)",
        ),
        each(
            SHARE,
            "pass",
            "return p.wins / s.wins",
            "return sum(a.result == b.result for a, b in zip(p, s)) / len(s)",
            "return sum(a.result == b.result == 'won' for a, b in zip(p, s)) / p.wins",
        ),
    ),
    "08-what-is-one-rule-worth": (
        ["fair = cw.COYOTE.replace(reserve=8, take_back=False)"],
        ["fair = cw.COYOTE.replace(passes=None)", "fair = cw.COYOTE.replace(reserve=3)"],
    ),
    "09-how-the-solver-works": (
        each(
            KEY,
            "return [sorted(p.tableau), p.waste, p.stock]",
            "return p.to_dict() | {'tableau': sorted(p.tableau)}",
        ),
        each(
            KEY,
            "pass",
            "return frozenset(p.tableau), p.waste, p.stock, p.foundations",
            "return p.waste, p.stock, p.foundations",
            "return sorted(p.tableau)",
            "return sorted(p.tableau), p.waste",
            "return sorted(p.tableau), p.waste[-1:], p.stock",
            "return sorted(c[-1:] for c in p.tableau), p.waste, p.stock",
            "return sorted(sum(p.tableau, ())), p.waste, p.stock",
            "return sorted(map(sorted, p.tableau)), p.waste, p.stock",
            "return min(p.tableau, p.tableau[::-1]), p.waste, p.stock",
        ),
    ),
}
