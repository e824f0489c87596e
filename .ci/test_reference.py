"""Hold the product to the outside reference data, which stays out of the project."""

import gzip
import json
from pathlib import Path

import courtyard_widget as cw

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference"


def rows(name):
    with gzip.open(REFERENCE / f"{name}.jsonl.gz") as lines:
        found = [json.loads(line) for line in lines]
    assert found
    return found


def test_openings():
    for row in rows("openings"):
        position = cw.Position.deal(row["game"], row["deal"]).after("draw")
        assert position.to_dict() == row["after_draw"], (row["game"], row["deal"])


def test_steps():
    for row in rows("steps"):
        position = cw.Position.from_dict(row["position"])
        assert sorted(position.legal_moves) == row["legal"], row["position"]
        assert position.after(row["move"]).to_dict() == row["next"], row["position"]


def test_verdicts():
    decided = 0
    for row in (found := rows("verdicts")):
        position = cw.Position.from_dict(row["position"])
        if position.rules.name == "canfield":
            # These verdicts are Solvitaire's, whose Canfield builds nothing on the base rank. Ours
            # does, as the rules say, and so wins more: each of its wins must still be one.
            if row["verdict"] == "winnable":
                assert cw.solve(position, nodes=100_000).verdict != "unwinnable", row
            rules = row["position"]["rules"] | {"build_on_base": False}
            position = cw.Position.from_dict(row["position"] | {"rules": rules})
        solution = cw.solve(position, nodes=1_000_000)
        assert solution.verdict in (row["verdict"], "unknown"), row
        assert position.after(*solution.moves).won == (solution.verdict == "winnable"), row
        decided += solution.verdict != "unknown"
    assert decided > 0.99 * len(found)


NOT_OURS = {
    *("Acme", "Courtyard"),  # PySolFC's differ from ours
    *("Casino Canfield", "Casino Klondike", "Vegas Klondike"),  # played for a score
    *("Double FreeCell (Traditional)", "Vineyard", "Voracious"),  # have rules that we lack
}


def test_catalogue():
    def table(piles):
        return {**piles, "foundations": sorted(piles["foundations"])}

    checked = set()
    for game in rows("catalogue"):
        if game["name"] not in NOT_OURS:
            rules = cw.Game(game["name"], 1).rules
            checked.add(rules.name)
            for step in game["steps"]:
                position = cw.Position.from_dict(step["position"] | {"game": rules})
                assert sorted(position.legal_moves) == step["legal"], (rules, step)
                after = cw.Position.from_dict(step["next"] | {"game": rules}).to_dict()
                assert table(position.after(step["move"]).to_dict()) == table(after), (rules, step)
            opening = cw.Position.deal(rules, 1).to_dict()
            assert list(map(len, opening["tableau"])) == game["seems"]["heights"], rules
            assert rules.face_down_counts == game["seems"]["down"], rules
            if rules.name in ("freecell", "yukon"):
                assert opening["tableau"] == game["deal_1"]["tableau"]
    assert checked == set(cw.CATALOGUE) - {"acme", "courtyard", "coyote"}
