"""A practice, as a script drives it through the API."""

from random import Random

from benchmarks.subjects.pupils import Pupil
from referee.practice.puzzles import Add, Make

SOUND = Pupil(slip_rate=0)


class Learner:
    def __init__(self, api, code, token):
        self.api, self.code, self.token = api, code, token
        self.path = f"/api/practice/{code}"

    @classmethod
    def new(cls, api):
        made = api.post("/api/practice")
        assert made.status == 201, made.text
        return cls(api, made.json["code"], made.json["token"])

    def get(self):
        return self.api.get(self.path, self.token)

    @property
    def puzzle(self):
        return self.get().json["puzzle"]

    def send(self, number, **fields):
        return self.api.post(f"{self.path}/answers", {"number": number, **fields}, self.token)

    def answer(self, count=1, pupil=SOUND):
        """Answers puzzles as that pupil would, and gives the last result."""
        puzzle = self.puzzle
        for _ in range(count):
            if puzzle["kind"] == "add":
                given = {"total": pupil.answer(Add(tuple(puzzle["cards"])), Random(0)).total}
            else:
                hand = Make(tuple(puzzle["hand"]), puzzle["target"])
                given = {"cards": list(pupil.answer(hand, Random(0)).cards)}
            marked = self.send(puzzle["number"], **given)
            assert marked.status == 200, marked.text
            puzzle = marked.json["puzzle"]
        return marked.json
