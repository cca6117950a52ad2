"""The whole of training, from a seed to the files that the browser loads."""

from collections.abc import Callable
from pathlib import Path

import cv2
import torch
from torch import nn

from training.learning import export, finder, lessons, namer
from training.learning.decoys import Decoys
from training.scenes.chance import Chance

SCENES = 64_000
FINDER_STEPS = 30_000
NAMER_STEPS = 28_000


def run(seed: int, work: Path, model: Path, bfloat16: bool) -> None:
    """Train both nets. A stage whose result is already in `work` is not done again."""
    # With more threads, sums are taken in another order and the weights differ.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    work.mkdir(parents=True, exist_ok=True)
    if not (work / "indices.npy").exists():
        print("Drawing scenes", flush=True)
        lessons.draw(work, SCENES, seed)
    scenes = lessons.Lessons.load(work)

    def teach_finder(net: nn.Sequential, chance: Chance) -> None:
        finder.train(net, scenes, FINDER_STEPS, chance)

    def teach_namer(net: nn.Sequential, chance: Chance) -> None:
        namer.train(net, scenes, Decoys(finding, scenes, chance), NAMER_STEPS, chance)

    # The cache would keep the first step's weights.
    with torch.autocast("cpu", enabled=bfloat16, cache_enabled=False):
        finding = _stage(work / "finder.pt", finder.build, teach_finder, seed)
        naming = _stage(work / "namer.pt", namer.build, teach_namer, seed)
    export.write(finding, naming, model)


def _stage(
    file: Path,
    build: Callable[[], nn.Sequential],
    teach: Callable[[nn.Sequential, Chance], None],
    seed: int,
) -> nn.Sequential:
    torch.manual_seed(seed)
    net = build()
    if not file.exists():
        print(f"Training the {file.stem}", flush=True)
        teach(net, Chance(f"{file.stem} {seed}"))
        torch.save(net.state_dict(), file)
    net.load_state_dict(torch.load(file))
    return net.eval()
