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
