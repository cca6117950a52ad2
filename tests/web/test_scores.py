"""The scores and the standings are in order of rank, and say each figure once."""

import re


def rows(html):
    """The words and figures of the page's first table."""
    first = re.search("<table.*?</table>", html, re.DOTALL)[0]
    return [" ".join(re.sub("<[^>]*>", " ", row).split()) for row in first.split("</tr>")[:-1]]


def test_a_round_is_listed_best_first_and_the_first_has_one_column(api):
    table = api.table("cards-were-dealt", 3)
    table.act("scores", scores=[3, 12, 7])
    assert rows(table.page("/snapshot").text) == ["Player Total", "Ben wins! 12", "Cy 7", "Ana 3"]
    assert 'class="chart"' not in table.page("/scores").text

    table.act("next")
    table.act("scores", scores=[5, 1, 2])
    listed = ["Player Score Total", "Ana wins! 5 8", "Cy 2 9", "Ben 1 13"]
    assert rows(table.page("/snapshot").text) == listed
    standings = table.page("/scores").text
    assert rows(standings) == ["Player Won Total", "1. Ben 1 13", "2. Cy 0 9", "3. Ana 1 8"]
    assert 'class="chart"' in standings


def test_zero_out_counts_wins_once_and_puts_fewer_cards_first(api):
    table = api.table("zero-out", 3).deal()
    table.act("draw", seat=1)
    table.act("discard", seat=2, cards="9b 4r")
    table.act("end")
    listed = ["Cy wins! 3 cards left 1", "Ana 5 cards left 0", "Ben 6 cards left 0"]
    assert rows(table.page("/snapshot").text)[1:] == listed
    shown = table.page("/snapshot").text.partition('id="stage"')[2]
    assert "Time is up!" in shown and shown.count("wins") == 1
    assert rows(table.page("/scores").text) == ["Player Total", "1. Cy 1", "2. Ana 0", "2. Ben 0"]
