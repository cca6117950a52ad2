"""How well Scan reads long hands, with a simulated camera that is swept across real photos."""

import base64
import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from benchmarks.photos import accuracy
from benchmarks.photos.accuracy import MOST_IN_A_HAND, Photo
from benchmarks.photos.camera import Camera

LEAST_IN_A_HAND = 5
LONG_HAND = 10
SHARE_IN_VIEW = 0.6  # of one photo's length


async def measure(camera: Camera, photos: Sequence[Photo]) -> list[tuple[str, ...]]:
    hands = [photo for photo in photos if LEAST_IN_A_HAND <= len(photo.cards) <= MOST_IN_A_HAND]
    long = [photo for photo in hands if len(photo.cards) >= LONG_HAND]
    kinds: dict[str, Sequence[Sequence[Photo]]] = {
        f"a hand of {LEAST_IN_A_HAND} to {MOST_IN_A_HAND} cards": [[hand] for hand in hands],
        "two long hands end to end, with cards in common": [
            pair for pair in zip(long, long[len(long) // 2 :], strict=False) if _share_a_card(*pair)
        ],
    }
    rows: list[tuple[str, ...]] = [("swept across", "cards found", "right", "no correction needed")]
    for kind, sweeps in kinds.items():
        results = [await _sweep(camera, sweep) for sweep in sweeps]
        rows.append((kind, *accuracy.in_brief(results)))
    return rows


def _share_a_card(one: Photo, other: Photo) -> bool:
    return bool(Counter(one.cards) & Counter(other.cards))


async def _sweep(camera: Camera, photos: Sequence[Photo]) -> accuracy.Result:
    pictures = [_on_its_side(photo.file) for photo in photos]
    reading = await camera.sweep(pictures, SHARE_IN_VIEW / len(photos))
    cards = [card for photo in photos for card in photo.cards]
    return accuracy.judge(Photo(photos[0].file, cards), reading)


def _on_its_side(file: Path) -> str:
    """The photo with its long side across, as a JPEG in base 64."""
    with Image.open(file) as photo:
        turned = photo.rotate(90 if photo.height > photo.width else 0, expand=True)
    content = io.BytesIO()
    turned.save(content, "JPEG", quality=95)
    return base64.b64encode(content.getvalue()).decode()
