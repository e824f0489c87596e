"""Run Solvitaire (Blake and Gent), given the path of its binary, on our deals."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable"}


def its_rules(rules):
    """The nearest that it can play. It cannot count passes, or keep spaces for the reserve."""
    spaces = {"waste": "auto-waste-then-stock", "reserve": "auto-reserve-then-any"}
    runs = {"none": "no", "any": "partial-if-card-above-buildable", "whole": "whole-pile"}
    builds = {"suit": "same-suit", "alternate": "red-black", "any": "any-suit"}
    player_fills = {"king": "kings", "none": "no-build"}.get(rules.space, "any")
    return {
        "tableau piles": {
            "count": rules.columns,
            "build policy": builds[rules.build],
            "spaces policy": spaces.get(rules.fill, player_fills),
            "move built group": runs[rules.runs],
            "diagonal deal": rules.staircase,
            "face up cards": "top" if rules.face_down else "all",
        },
        "foundations": {
            "initial cards": {"empty": "none", "aces": "all", "card": "one"}[
                rules.foundation_start
            ],
            "base card": "random" if rules.foundation_start == "card" else "A",
            # Taking back gains nothing with one deck in suit, and would only slow it down.
            "removable": rules.take_back and (rules.decks, rules.build) != (1, "suit"),
        },
        "stock": {"size": rules.stock_size, "deal count": rules.turn, "redeal": rules.passes != 1},
        "reserve": {"size": rules.reserve, "stacked": rules.reserve > 0},
        "cells": {"count": rules.cells},
        "two decks": rules.decks == 2,
    }


def solve_all(binary, positions, seconds, *, streamlined):
    """Its verdicts, and the time that it took over them all in one process."""
    with tempfile.TemporaryDirectory() as folder:
        files = {"rules": json.dumps(its_rules(positions[0].rules))}
        files |= {str(n): position.export("solvitaire") for n, position in enumerate(positions)}
        for name, content in files.items():
            Path(folder, name).write_text(content)
        command = [Path(binary).resolve(), "--classify", "--timeout", str(int(1000 * seconds))]
        command += ["--streamliners", "smart-solvability" if streamlined else "none"]
        started = time.perf_counter()
        run = subprocess.run(
            [*command, "--custom-rules", *files], cwd=folder, capture_output=True, text=True
        )
        elapsed = time.perf_counter() - started
    endings = [row.rpartition(", ")[2] for row in run.stdout.splitlines() if ", " in row]
    if len(endings) != len(positions):
        raise RuntimeError(f"Solvitaire failed: {run.stdout[-500:]}{run.stderr[-500:]}")
    return [VERDICTS.get(ending, "unknown") for ending in endings], elapsed
