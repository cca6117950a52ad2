"""Opening a table never judges: when a rule changes, what was stored stays as it was."""

import shutil
from dataclasses import replace

import pytest

from referee.cards import FACE_VALUES
from referee.games import GAMES
from referee.games.cards_were_dealt import settings as dealt_settings
from referee.games.cards_were_dealt.characters import ANY, CHARACTERS, Limit
from referee.games.cards_were_dealt.judging import course
from referee.games.settings import Ranks, Values, settings_of
from referee.games.zero_out import settings as zero_out_settings
from referee.games.zero_out import state as zero_out_state
from referee.games.zero_out.judging import rules as zero_out_rules
from referee.i18n.messages import _
from referee.schema.forms import Option, Whole
from tests.data.freeze import freeze
from tests.support.api import Api, Table
from tests.support.frozen import FOLDERS, expected_of, records_of, whole_history
from tests.support.server import running
from tests.tables.scenes import DEALT, imported, unload

ZERO_OUT = "zero-out"
NOTHING = Limit(_("nothing"), lambda value: False)
# These help with the next move, which is played by today's rules.
ADVICE = ("legal", "stacks", "values", "characters")


def king_pins_limit(patch):
    patch.setitem(CHARACTERS, "K", replace(CHARACTERS["K"], may_take=NOTHING))


def what_characters_keep(patch):
    for rank, character in CHARACTERS.items():
        patch.setitem(CHARACTERS, rank, replace(character, keeps=ANY))


def order_of_powers(patch):
    usual = course.power_order
    patch.setattr(course, "power_order", lambda state: usual(state)[::-1])


def card_values(patch):
    for rank, value in FACE_VALUES.items():
        patch.setitem(FACE_VALUES, rank, 2 * value)


def share(patch):
    patch.setattr(dealt_settings, "NUMBER_CARDS", 20)


def the_dealer_deals_again(patch):
    scored, won = course._scored, zero_out_rules.after_win
    patch.setattr(course, "_scored", lambda state: scored(state).ruled(next_dealer=state.dealer))
    patch.setattr(
        zero_out_rules,
        "after_win",
        lambda state, winners: won(state, winners).ruled(next_dealer=state.dealer),
    )


def target(patch):
    patch.setattr(zero_out_rules, "target", lambda state: 21)


def play_passes_to_the_right(patch):
    patch.setattr(zero_out_state.State, "left_of", lambda state, seat: (seat - 1) % state.seats)


def deck_size(patch):
    patch.setattr(zero_out_settings.Rules, "deck_size", 99)


CHANGES = [
    (DEALT, king_pins_limit),
    (DEALT, what_characters_keep),
    (DEALT, order_of_powers),
    (DEALT, card_values),
    (DEALT, share),
    (DEALT, the_dealer_deals_again),
    (ZERO_OUT, card_values),
    (ZERO_OUT, the_dealer_deals_again),
    (ZERO_OUT, target),
    (ZERO_OUT, play_passes_to_the_right),
    (ZERO_OUT, deck_size),
]
each_change = pytest.mark.parametrize(("game", "change"), CHANGES)


def forbid_every_setting(patch, game):
    """No option, number or rank that a table could have stored is allowed any more."""
    for setting in settings_of(GAMES[game].rules_type).values():
        limits = vars(setting)
        if isinstance(setting, Option):
            patch.setitem(limits, "options", {"new": _("New")})
        if isinstance(setting, Whole | Values):
            patch.setitem(limits, "low", 999)
            patch.setitem(limits, "high", 999)
        if isinstance(setting, Ranks | Values):
            patch.setitem(limits, "ranks", ("K",))


def settled(view):
    """A view, less what explains today's rules to someone who is about to move."""
    view = {field: value for field, value in view.items() if field not in ADVICE}
    del view["code"], view["time_up_at"]  # an import is given new ones
    view["skipped"] = [skipped["seat"] for skipped in view.get("skipped", [])]
    for player in view["players"]:
        player.pop("role", None)
        if view["phase"] != "scored":
            player.pop("score", None)  # a running score, which nothing has settled yet
    return view


def everything(table):
    for page in ("", "/rules", "/house-rules", "/scores"):
        assert table.page(page).status == 200, page
    return {
        "view": settled(table.view()),
        "history": whole_history(table),
        "standings": table.get("/standings").json,
        "csv": table.get("/scores.csv").text,
    }


class Archive:
    """A folder's database and records, and what they showed before any rule was changed."""

    def __init__(self, folder, api):
        self.api = api
        stored = expected_of(folder)["tables"].values()
        self.tables = [Table(self.api, table["code"], table["token"]) for table in stored]
        self.records = [record for record, _shows in records_of(folder)]
        self.before = {game: self.open(game) for game in (ZERO_OUT, DEALT)}

    def open(self, game):
        unload(self.api.service)
        tables = [table for table in self.tables if table.view()["game"] == game]
        copies = [imported(self.api, record) for record in self.records if game.encode() in record]
        assert tables and copies
        return [everything(table) for table in (*tables, *copies)]


@pytest.fixture(scope="module", params=[*FOLDERS, None], ids=lambda f: f.name if f else "today's")
def archive(request, tmp_path_factory):
    scratch, folder = tmp_path_factory.mktemp("archive"), request.param
    if folder is None:
        folder = scratch / "today"
        freeze(folder)
    database = shutil.copy(folder / "database.db", scratch)
    with running(f"sqlite:///{database}", rate_limits=False) as app:
        yield Archive(folder, Api(app))


@each_change
def test_a_changed_rule_leaves_what_was_stored_as_it_was(archive, monkeypatch, game, change):
    change(monkeypatch)
    assert archive.open(game) == archive.before[game]


@pytest.mark.parametrize("game", [ZERO_OUT, DEALT])
def test_tighter_settings_leave_what_was_stored_as_it_was(archive, monkeypatch, game):
    # An option that is gone has lost its name, and is shown by its key. So start from keys.
    for setting in settings_of(GAMES[game].rules_type).values():
        if isinstance(setting, Option):
            monkeypatch.setitem(vars(setting), "options", {key: key for key in setting.options})
    before = archive.open(game)
    forbid_every_setting(monkeypatch, game)
    wanted = {"game": game, "players": ["Ana", "Ben"], "rules": before[0]["view"]["rules"]}
    assert archive.api.post("/api/tables", wanted).error == (400, "bad_rules")
    assert archive.open(game) == before


def _new_game(api, game):
    table = api.table(game, 3)
    if game == ZERO_OUT:
        moves = [{"type": "deal", "top": "5b"}, {"type": "draw", "seat": 0}, {"type": "end"}]
    else:
        moves = []
        for seat, character in enumerate("QKJ"):
            moves.append({"type": "character", "seat": seat, "card": character})
            moves.append({"type": "pick", "seat": seat, "cards": "2 9"})
            moves.append({"type": "done", "seat": seat})
        moves += [{"type": "pass", "seat": seat} for seat in range(3)]
    path = f"{table.path}/actions"
    answers = [api.post(path, move | {"overrule": True}, table.host).json for move in moves]
    return [settled(answer) if "phase" in answer else answer for answer in answers]


@each_change
def test_each_of_those_changes_does_alter_a_new_game(api, monkeypatch, game, change):
    usual = _new_game(api, game)
    assert _new_game(api, game) == usual
    change(monkeypatch)
    assert _new_game(api, game) != usual
