"""Draw the still tables that the tests of Hands-free show to the camera."""

from pathlib import Path

from PIL import Image

from training.cards import Card
from training.films.studio import Lying, Studio
from training.scenes.chance import Chance

FOLDER = Path(__file__).parents[2] / "tests" / "data" / "stills"
SEED, TILT = 9, 30
# The pile from the bottom up, and the cards beside it.
STILLS = ["5s", "5s + 9c 4h", "5s 9c 4h", "4h + 7s 2d", "4h 7s 2d", "2d Kc"]


def lying(still: str) -> list[Lying]:
    pile, _, row = still.partition("+")
    stacked = [(name, complex(-0.9, 0.03 * at), 0.05 * at) for at, name in enumerate(pile.split())]
    laid = [(name, complex(0.2 + 0.75 * at), 0.04) for at, name in enumerate(row.split())]
    faces = [Lying(Card.parse(name), place, angle) for name, place, angle in [*stacked, *laid]]
    return [Lying(None, complex(-1.8), 0), *faces]


def main() -> None:
    studio = Studio(Chance(f"studio {SEED}"), TILT)
    FOLDER.mkdir(exist_ok=True)
    for still in STILLS:
        name = still.replace(" + ", "+").replace(" ", "-")
        picture = Image.fromarray(studio.lay(lying(still))).resize((960, 540))
        picture.save(FOLDER / f"{name}.jpg", quality=45, optimize=True)


if __name__ == "__main__":
    main()
