"""A class, as its teacher drives it through the API."""

from tests.support.api import Table


class Classroom:
    def __init__(self, api, code, key):
        self.api, self.code, self.key = api, code, key
        self.path, self.url = f"/api/classes/{code}", f"{api.public_url}/class/{code}"

    @classmethod
    def of(cls, api, *tables, game="zero-out", **rules):
        """Each table is its names, separated by spaces."""
        wanted = {"game": game, "tables": [names.split() for names in tables], "rules": rules}
        made = api.post("/api/classes", wanted)
        assert made.status == 201, made.text
        return cls(api, made.json["code"], made.json["token"])

    def get(self, suffix=""):
        return self.api.get(self.path + suffix, self.key)

    def post(self, suffix, **fields):
        return self.api.post(self.path + suffix, fields, self.key)

    def page(self, suffix=""):
        return self.api.get(f"/class/{self.code}{suffix}", self.key)

    def ids(self, names=None):
        """By name; or for some names, a list."""
        ids = {pupil["name"]: pupil["id"] for pupil in self.get().json["pupils"]}
        return ids if names is None else [ids[name] for name in names.split()]

    def next_lesson(self, absent="", **fields):
        started = self.post("/lessons", absent=self.ids(absent), **fields)
        assert started.status == 201, started.text
        return self.seating()

    def seating(self):
        """Today's names, by table."""
        return {
            table["number"]: " ".join(player["name"] for player in table["players"])
            for table in self.get().json["tables"]
        }

    def table(self, number):
        [code] = [one["code"] for one in self.get().json["tables"] if one["number"] == number]
        return Table(self.api, code, self.key)

    def change(self, pupil, **fields):
        return self.api.request("PATCH", f"{self.path}/pupils/{pupil}", fields, self.key)

    def remove(self, pupil):
        return self.api.request("DELETE", f"{self.path}/pupils/{pupil}", token=self.key)

    def progress(self):
        return {pupil["name"]: pupil["lessons"] for pupil in self.get("/progress").json["pupils"]}
