"""Film a game of Zero Out: OUT.mjpeg for Chromium's camera, and what happened in OUT.json."""

import argparse
from pathlib import Path

from training.films import game

parser = argparse.ArgumentParser(prog="python -m training.films", description=__doc__)
parser.add_argument("out", type=Path)
parser.add_argument("--seed", type=int, default=1, help="chooses the deck, the table and the game")
parser.add_argument("--tilt", type=float, default=40, help="the camera's degrees from overhead")
parser.add_argument("--discards", type=int, default=8)
options = parser.parse_args()
game.write(options.out, options.seed, options.tilt, options.discards)
