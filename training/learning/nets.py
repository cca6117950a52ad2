"""Plain stacks of convolutions, and the loop that fits them."""

import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from training.scenes.chance import Floats

_REPORTS = 20


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=kernel // 2, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def batch(pictures: list[Floats]) -> Tensor:
    """Pictures as torch wants them. In memory the channels stay last, which is faster."""
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


def fit(net: nn.Sequential, next_loss: Callable[[], Tensor], steps: int) -> None:
    net.to(memory_format=torch.channels_last).train()
    kernels = [weight for weight in net.parameters() if weight.ndim == 4][1:-1]
    others = [weight for weight in net.parameters() if all(weight is not k for k in kernels)]
    muon = _Muon(kernels)
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)
    started, losses = time.monotonic(), []
    for step in range(steps):
        pace = min((step + 1) / 40, 1, (steps - step) / (0.7 * steps))
        loss = next_loss()
        net.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        muon.step(0.012 * pace)
        losses.append(loss.item())
        if len(losses) >= steps / _REPORTS:
            minutes = (time.monotonic() - started) / 60
            print(f"{step + 1}/{steps}: loss {np.mean(losses):.3f}, {minutes:.1f} min", flush=True)
            losses.clear()
    net.eval()


class _Muon:
    """Keller Jordan's optimiser: momentum, made orthogonal.

    Torch's own takes no convolutions.
    """

    _MOMENTUM = 0.9
    _DECAY = 0.03

    def __init__(self, kernels: list[Tensor]) -> None:
        self._kernels = kernels
        self._velocities = [torch.zeros_like(kernel) for kernel in kernels]

    def step(self, rate: float) -> None:
        for kernel, velocity in zip(self._kernels, self._velocities, strict=True):
            velocity.mul_(self._MOMENTUM).add_(kernel.grad)
            ahead = kernel.grad.add(velocity, alpha=self._MOMENTUM)
            direction = _orthogonal(ahead.flatten(1)).view(kernel.shape)
            kernel.data.mul_(1 - rate * self._DECAY).sub_(direction, alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton–Schulz steps, which bring every singular value near 1."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
