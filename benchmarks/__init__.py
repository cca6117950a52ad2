"""Referee's speed, beside boardgame.io and a bare relay. Run it with `python -m benchmarks`."""

from pathlib import Path

HERE = Path(__file__).parent
LOOPBACK = "127.0.0.1"
