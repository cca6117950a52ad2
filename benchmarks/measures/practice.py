"""How well practice finds simulated pupils' habits, how much they get right, and its speed."""

import statistics
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.plan import Plan
from benchmarks.report import Finding, Row
from benchmarks.subjects.pupils import SLIPS, Pupil
from referee.config import Config
from referee.practice.habits import HABITS
from referee.practice.puzzles import Add
from referee.practice.state import Practice
from referee.service import Service
from referee.web.app import create_app

PUZZLES = 40
TIMED = 100  # answers, at the start of a practice and at its end
WITH_A_HABIT = {
    "it shows only at a sum's last step, and never in `make`": Pupil(steps="last", makes="soundly"),
    "it shows at each step by chance": Pupil(steps="any"),
    "it shows half the time": Pupil(strength=1 / 2),
}
WITH_NONE = {
    "slips three times in ten": Pupil(slip_rate=0.3),
    "slips more at each stage, from 3% to 63%": Pupil(slip_rate=0.03, harder_by=0.12),
    "answers at random": Pupil(slip_rate=1, slip="anywhere"),
}


async def measure(plan: Plan) -> AsyncIterator[Finding]:
    yield "pupils", "how many", "own habit named first", "any other finding", "right"
    for habit in HABITS:
        yield _row(f"`{habit}`", [Pupil(habit)] * plan.pupils)
    yield _row("no habit", [Pupil()] * 4 * plan.pupils)
    for name, pupil in WITH_A_HABIT.items():
        each = [replace(pupil, habit=habit) for habit in HABITS]
        yield _row(f"each habit; {name}", each * (plan.pupils // 5))
    for name, pupil in WITH_NONE.items():
        yield _row(f"no habit; {name}", [pupil] * plan.pupils)
    seconds = _seconds_for_answers(10 * plan.pupils)
    for name, some in (("first", seconds[:TIMED]), ("last", seconds[-TIMED:])):
        median, slowest = 1000 * statistics.median(some), 1000 * max(some)
        yield (
            f"The {name} {TIMED} of {len(seconds):,} answers: median {median:.1f} ms of processor "
            f"time, slowest {slowest:.1f} ms."
        )


def _row(name: str, pupils: Sequence[Pupil]) -> Row:
    """A pupil who doesn't answer at random has one of the kinds of slip, picked by chance."""
    named = misnamed = right = 0
    for number, pupil in enumerate(pupils):
        chance = Random(f"{name} {number}")
        slip = pupil.slip if pupil.slip_rate == 1 else chance.choice(list(SLIPS))
        practice = replace(pupil, slip=slip).practise(PUZZLES, chance)
        codes = [finding.code for finding in practice.findings()]
        named += codes[:1] == [pupil.habit]
        misnamed += any(code != pupil.habit for code in codes)
        right += sum(answer.is_right for answer in practice.answers)
    count = len(pupils)
    own = f"{named / count:.0%}" if pupils[0].habit else "–"
    return name, str(count), own, f"{misnamed / count:.1%}", f"{right / PUZZLES / count:.0%}"


def _seconds_for_answers(count: int) -> list[float]:
    """Each from the request to the next puzzle, in this process, with a SQLite file."""
    pupil, chance, seconds = Pupil("skips_zero"), Random(0), []
    with TemporaryDirectory() as folder:
        service = Service(Config(f"sqlite:///{folder}/db", rate_limits=False))
        client = create_app(service).test_client()
        code = service.practices.start("token")
        for _answer in range(count):
            body = _answer_to(service.practices.read(code), pupil, chance)
            headers, started = {"Authorization": "Bearer token"}, time.process_time()
            response = client.post(f"/api/practice/{code}/answers", json=body, headers=headers)
            seconds.append(time.process_time() - started)
            assert response.status_code == 200
        service.stop()
    return seconds


def _answer_to(practice: Practice, pupil: Pupil, chance: Random) -> dict[str, object]:
    answer = pupil.answer(practice.puzzle, chance)
    given = {"total": answer.total} if isinstance(answer.puzzle, Add) else {"cards": answer.cards}
    return {"number": practice.number, **given}
