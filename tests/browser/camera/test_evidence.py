"""What Scan believes after a list of readings. No camera or reader is used."""

import pytest

pytestmark = pytest.mark.long

BELIEVED = """async (frames) => {
  const page = document.querySelector("script[src*=camera-page]").src;
  const { Evidence } = await import(new URL("live/evidence.js", page));
  const evidence = new Evidence();
  for (const cards of frames) evidence.add(cards, 9 / 16);
  return evidence.cards.map(({ rank, suit, doubtful }) => rank + suit + (doubtful ? "?" : ""));
}"""
LONG_HAND = "As 7h Kc 3d 8s 5c 9d 2s Jd 8c 6h 4h Qs 2d 7h As"


def reading(words):
    """Cards side by side, as `9s 4h? - Kd`. A question mark is doubt, and a dash an empty place."""
    return [
        {
            "rank": word[0],
            "suit": word[1],
            "doubtful": "?" in word,
            "sureness": 0.6 if "?" in word else 0.99,
            "marks": [{"x": 0.1 + at / 8, "y": 0.5, "size": 0.06, "angle": 0}],
        }
        for at, word in enumerate(words.split())
        if word != "-"
    ]


def swept(hand):
    """A camera that shows seven of the cards, and moves on by one in every second frame."""
    cards = hand.split()
    return [" ".join(cards[at : at + 7]) for at in range(len(cards) - 6) for _ in range(2)]


CASES = {
    "one frame isn't enough": (["9s 4h"], ""),
    "two are": (["9s 4h"] * 2, "9s 4h"),
    "the camera may move": (["9s 4h", "- - 9s 4h"], "9s 4h"),
    "cards stay when it looks away": (["9s 4h"] * 2 + [""] * 20, "9s 4h"),
    "a glimpse is no card": (["9s 4h", "9s 4h Kd", "9s 4h"], "9s 4h"),
    "a misreading is outvoted": (["9s 5h"] * 2 + ["9s 3h"] * 7, "9s 3h"),
    "a close vote is doubtful": (["9s 5h", "9s 3h", "9s 3h"] * 3, "9s 3h?"),
    "the other suit of a colour is no dispute": (["9s 3h", "9s 3d", "9s 3h"], "9s 3h"),
    "doubts take longer": (["9s 4h?"] * 3, "9s"),
    "and stay doubts": (["9s 4h?"] * 9, "9s 4h?"),
    "a clear view ends them": (["9s 4h?"] * 9 + ["9s 4h"] * 2, "9s 4h"),
    "blurred frames add nothing": (["9s 4h"] * 2 + ["8d? 8c?"] * 9, "9s 4h"),
    "a phantom fades": (["9s 4h Kd"] * 2 + ["9s 4h"] * 7, "9s 4h"),
    "a moved card is one card": (["Kd 9s 4h"] * 2 + ["- 9s 4h - - - Kd"] * 2, "9s 4h Kd"),
    "twins side by side": (["9s 5c 5c", "- 9s 5c 5c"], "9s 5c 5c"),
    "cards shown a few at a time": (["9s 4h"] * 2 + ["Kd 2c"] * 2 + ["9s 4h"], "9s 4h Kd 2c"),
    "twins that no frame shows together": (swept(LONG_HAND), LONG_HAND),
    "there and back": (swept(LONG_HAND) + swept(LONG_HAND)[::-1], LONG_HAND),
    "from the right": (swept(LONG_HAND)[::-1], LONG_HAND),
}


def test_what_is_believed(lan, phone):
    page = phone().open(f"{lan.url}/camera").page
    believed = {
        name: " ".join(page.evaluate(BELIEVED, [reading(frame) for frame in frames]))
        for name, (frames, _) in CASES.items()
    }
    assert believed == {name: cards for name, (_, cards) in CASES.items()}
