"""Writes the nets for static/js/camera/vision/nets.js: layers as JSON, a byte for a weight."""

import json
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from training.cards import SIGNS, SUITS
from training.learning import finder, namer


def write(finding: nn.Sequential, naming: nn.Sequential, folder: Path) -> None:
    weights = bytearray()
    model = {
        "finder": {
            "stride": finder.STRIDE,
            "usualSize": finder.USUAL_SIZE,
            # finder.js does the last step, which only rearranges the answers.
            "layers": _layers(finding[:-1], weights),
        },
        "namer": {
            "width": namer.WIDTH,
            "height": namer.HEIGHT,
            "indexSize": namer.INDEX_SIZE,
            "correctionGain": namer.CORRECTION_GAIN,
            "oddsUnmirrored": namer.ODDS_UNMIRRORED,
            "ranks": list(SIGNS.values()),
            "suits": list(SUITS),
            "layers": _layers(naming, weights),
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.json").write_text(json.dumps(model, separators=(",", ":")) + "\n")
    (folder / "weights.bin").write_bytes(weights)


def _layers(net: nn.Sequential, weights: bytearray) -> list[dict[str, Any]]:
    """Describe each layer, and append its kernel to the weights."""
    *hidden, head = net.eval()
    fused = map(fuse_conv_bn_eval, hidden[0::3], hidden[1::3])
    layers = []
    for convolution in [*fused, head]:
        kernel = convolution.weight.detach().permute(2, 3, 1, 0)
        scales = kernel.abs().amax(dim=(0, 1, 2)) / 127
        layers.append(
            {
                "shape": list(kernel.shape),
                "stride": convolution.stride[0],
                "padding": convolution.padding[0],
                "activation": "linear" if convolution is head else "relu",
                "offset": len(weights),
                "scales": [float(f"{scale:.4g}") for scale in scales.tolist()],
                "biases": [round(bias, 4) for bias in convolution.bias.tolist()],
            }
        )
        weights += (kernel / scales).round().to(torch.int8).numpy().tobytes()
    return layers
