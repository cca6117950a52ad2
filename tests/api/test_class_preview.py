"""The teacher gets the tables that the preview showed."""

ROSTER = "\n".join("ABCDEFGHI")


def submit(app, step, places):
    form = {"roster": ROSTER, "step": step} | {f"place-{n}": p for n, p in enumerate(places)}
    client = app.test_client()
    return client, client.post("/class/new/zero-out", data=form)


def test_moves_are_kept_when_someone_is_left_out(app):
    client, started = submit(app, "start", "311222310")
    tables = client.get(started.location.replace("/class/", "/api/classes/")).json["tables"]
    assert ["".join(p["name"] for p in table["players"]) for table in tables] == [
        "BCH",
        "DEF",
        "AG",
    ]


def test_a_table_that_cannot_play_is_named(app):
    _, answer = submit(app, "update", "111122223")
    assert answer.status_code == 400
    assert "Table 3: Zero Out needs" in answer.text
