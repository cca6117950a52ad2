"""How well Hands-free follows films of Zero Out, which Chromium plays as its camera."""

import json
import statistics
from pathlib import Path

from benchmarks import machine
from benchmarks.films import scoring, screening
from benchmarks.report import HEADING, markdown_table
from benchmarks.subjects import referee


async def report(folder: Path) -> str:
    """Each film is NAME.mjpeg, beside a NAME.json as training/films/game.py describes."""
    films = sorted(folder.glob("*.mjpeg"))
    if not films:
        raise SystemExit(f"{folder} has no .mjpeg files. `python -m training.films` makes one.")
    scores = {}
    async with referee.serve() as server:
        for film in films:
            truth = json.loads(film.with_suffix(".json").read_text())
            watched = await screening.watch(server, film, truth["seconds"])
            scores[film.stem] = scoring.score(truth, watched)
        page, browser = await screening.cost_while_still(server, films[0])
    total = sum(scores.values(), scoring.Score())
    delays = sorted(total.delays) or [float("nan")]
    summary = [
        HEADING,
        ("discards entered rightly with no tap", f"{total.right} of {total.discards}"),
        ("wrong entries", str(total.wrong)),
        ("false misses", str(total.false_misses)),
        ("wrong sums on the pile entered as misses", f"{total.misses} of {total.wrong_sums}"),
        (
            "from the hand leaving to the verdict: median, 95th percentile",
            f"{statistics.median(delays):.2f} s, {delays[len(delays) * 95 // 100]:.2f} s",
        ),
        ("of a core while the table is still: the page", f"{page:.1%}"),
        ("the whole browser, which also decodes the film", f"{browser:.1%}"),
    ]
    each = [
        (name, f"{one.right} of {one.discards}", str(one.wrong), str(one.false_misses))
        for name, one in scores.items()
    ]
    return "\n\n".join(
        [
            markdown_table(summary),
            markdown_table([("film", "entered rightly", "wrong entries", "false misses"), *each]),
            "\n".join(f"- {line}" for line in machine.describe(None)[:2]),
        ]
    )
