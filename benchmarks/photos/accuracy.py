"""Compares readings with their photos' labels, by rank and colour."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.photos.camera import Reading

MOST_IN_A_HAND = 13
_COLOURS = str.maketrans("schd", "bbrr")


@dataclass(frozen=True)
class Photo:
    file: Path
    cards: list[str]


@dataclass(frozen=True)
class Result:
    photo: Photo
    right: int
    right_with_suit: int
    doubtful: int
    missed: Counter[str]
    wrong: Counter[str]
    wrong_and_doubtful: int


def labelled_photos(folder: Path) -> list[Photo]:
    """The photos named by each truth.json in or below the folder: {"a.jpg": ["9s", "Th"]}."""
    photos = [
        Photo(truth.parent / name, cards)
        for truth in sorted(folder.resolve().rglob("truth.json"))
        for name, cards in json.loads(truth.read_text()).items()
    ]
    if not photos:
        raise SystemExit(f"No truth.json in or below {folder} names a photo.")
    return photos


def judge(photo: Photo, reading: Reading) -> Result:
    truth, read = _by_colour(photo.cards), _by_colour(reading.cards)
    wrong = read - truth
    return Result(
        photo,
        right=(read & truth).total(),
        right_with_suit=(Counter(reading.cards) & Counter(photo.cards)).total(),
        doubtful=len(reading.doubtful),
        missed=truth - read,
        wrong=wrong,
        wrong_and_doubtful=(wrong & _by_colour(reading.doubtful)).total(),
    )


def summary(results: Sequence[Result]) -> list[tuple[str, ...]]:
    right = sum(result.right for result in results)
    wrong = sum(result.wrong.total() for result in results)
    caught = sum(result.wrong_and_doubtful for result in results)
    doubtful = sum(result.doubtful for result in results)
    with_suit = sum(result.right_with_suit for result in results)
    return [
        ("cards found", _found(results)),
        ("of the cards reported, right", _right(results)),
        (f"photos of up to {MOST_IN_A_HAND} cards exactly right", _exact(results)),
        ("of the wrong cards, marked as doubtful", _share(caught, wrong)),
        ("of the right cards, marked as doubtful", _share(doubtful - caught, right)),
        ("of the right cards, with the right suit too", _share(with_suit, right)),
    ]


def in_brief(results: Sequence[Result]) -> tuple[str, str, str]:
    """Cards found, cards right, and readings exactly right, however many cards they have."""
    exact = sum(not (result.missed or result.wrong) for result in results)
    return _found(results), _right(results), _share(exact, len(results))


def by_folder(results: Sequence[Result]) -> list[tuple[str, ...]]:
    folders: dict[str, list[Result]] = {}
    for result in results:
        folders.setdefault(result.photo.file.parent.name, []).append(result)
    rows = [(name, _found(some), _right(some), _exact(some)) for name, some in folders.items()]
    return [("folder", "cards found", "of those reported, right", "photos exactly right"), *rows]


def mistakes(results: Sequence[Result]) -> list[str]:
    def listed(cards: Counter[str]) -> str:
        return " ".join(cards.elements()) or "none"

    return [
        f"{result.photo.file.parent.name}/{result.photo.file.name}: "
        f"missed {listed(result.missed)}; wrong {listed(result.wrong)}."
        for result in results
        if result.missed or result.wrong
    ]


def _by_colour(cards: Iterable[str]) -> Counter[str]:
    return Counter(card.translate(_COLOURS) for card in cards)


def _found(results: Sequence[Result]) -> str:
    cards = sum(len(result.photo.cards) for result in results)
    return _share(sum(result.right for result in results), cards)


def _right(results: Sequence[Result]) -> str:
    reported = sum(result.right + result.wrong.total() for result in results)
    return _share(sum(result.right for result in results), reported)


def _exact(results: Sequence[Result]) -> str:
    hands = [result for result in results if len(result.photo.cards) <= MOST_IN_A_HAND]
    return _share(sum(not (hand.missed or hand.wrong) for hand in hands), len(hands))


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part} of {whole})" if whole else "–"
