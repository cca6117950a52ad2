"""Simulated games, the presets, and the forecast that is made of them."""

import random
from unittest.mock import Mock

import pytest

from referee import forecast
from referee.errors import Refusal
from referee.games import GAMES
from referee.games.cards_were_dealt.judging.powers import legal_uses
from referee.games.zero_out.settings import Rules
from tests.games.cards_were_dealt.test_draft import pass_packets
from tests.games.playing import Round

ZERO_OUT, DEALT = GAMES["zero-out"], GAMES["cards-were-dealt"]


@pytest.mark.parametrize("preset", ZERO_OUT.presets, ids=lambda preset: preset.name)
@pytest.mark.parametrize("players", [2, 4])
def test_every_zero_out_preset_can_be_played_to_the_end(preset, players):
    rules, shuffle = Round("zero-out", players, **preset.rules).rules, random.Random(1).shuffle
    assert sum(ZERO_OUT.simulate(rules, players, shuffle) is not None for _ in range(8)) >= 6


@pytest.mark.parametrize("preset", DEALT.presets, ids=lambda preset: preset.name)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_every_draft_preset_can_be_played_to_the_end_and_keeps_its_cards(preset, players):
    game, chance = Round(DEALT.key, players, **preset.rules), random.Random(players)
    pass_packets(game, chance)

    def cards():
        return sorted(card for p in game.state.players for card in p.hand + p.discards)

    before = cards()
    while game.state.phase == "powers":
        use = chance.choice(list(legal_uses(game.state, game.state.turn)))
        game.state = game.game.play(game.state, game.game.judge(game.state, use, game.names).facts)
    assert (game.state.phase, cards()) == ("scored", before)


def test_figures_are_seeded_and_a_game_that_never_ends_is_stalled(monkeypatch):
    monkeypatch.setattr(forecast, "MOST_SECONDS", 10**6)
    figures = forecast.play(ZERO_OUT, Rules(), 4, games=40)
    assert figures == forecast.play(ZERO_OUT, Rules(), 4, games=40)
    assert figures["games"] == 40
    assert 20 < figures["median_turns"] < 80 < figures["long_turns"]
    # Unshuffled, no hand ever holds three or more cards that make zero.
    stuck = Rules(ranks=("A", "K"), hand_size=3, target="zero", min_cards=3)
    assert ZERO_OUT.simulate(stuck, 2, lambda deck: None) is None


def test_players_who_find_only_short_sums_take_longer(api):
    asked = {"game": "zero-out", "players": 3, "rules": {"ranks": "A-5", "count_cards": False}}
    quick, slow = (api.post("/api/forecasts", asked | {"finds": most}).json for most in (None, 3))
    assert quick["median_turns"] < slow["median_turns"]
    assert api.post("/api/forecasts", asked | {"finds": 0}).status == 400


@pytest.mark.parametrize(("turns", "minutes"), [(None, None), (1, 1), (44, 11), (45, 12)])
def test_minutes_are_rounded_up(turns, minutes):
    assert forecast.minutes_for(turns) == minutes


def test_forecast_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(forecast, "MOST_SECONDS", 0)
    assert forecast.play(ZERO_OUT, Rules(), 4)["games"] == 1


@pytest.mark.parametrize(("games", "runs"), [(300, 1), (3, 2)])
def test_forecast_is_cached_unless_it_was_cut_very_short(monkeypatch, games, runs):
    monkeypatch.setattr(forecast.Forecaster, "_play", play := Mock(return_value={"games": games}))
    forecaster = forecast.Forecaster()
    for rules in (Rules(), Rules(count_cards=False, play_to=3)):
        assert forecaster.forecast(ZERO_OUT, rules, 4) == {"games": games}
    assert play.call_count == runs


def test_cache_drops_its_oldest_forecast(monkeypatch):
    monkeypatch.setattr(forecast, "MOST_KEPT", 2)
    monkeypatch.setattr(forecast.Forecaster, "_play", play := Mock(return_value={"games": 300}))
    forecaster = forecast.Forecaster()
    for players in (2, 3, 4, 3, 2):
        forecaster.forecast(ZERO_OUT, Rules(), players)
    assert play.call_count == 4


def test_forecast_runs_in_another_process_from_any_directory(monkeypatch, tmp_path):
    (tmp_path / "statistics.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    quick = Rules(ranks=("A", "2"), hand_size=3, empty_deck="end")
    figures = forecast.Forecaster().forecast(ZERO_OUT, quick, 2)
    assert (figures["players"], figures["stalled"]) == (2, 0)


def test_a_game_of_fixed_length_has_no_forecast():
    with pytest.raises(Refusal, match="same number of picks"):
        forecast.Forecaster().forecast(DEALT, DEALT.rules_type(), 4)
