"""Weights, and steps of gradient descent on them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from okeybot.players.classic.model.network import Weights

Batch = Sequence[Tensor]


def layer(name: str, inputs: int, outputs: int, *, bias: bool = True) -> dict[str, Tensor]:
    weights = {name: torch.randn(inputs, outputs) * (0.5 / inputs) ** 0.5}
    return weights | {f"{name}.bias": torch.zeros(outputs)} if bias else weights


def columns(rows: Iterable[Sequence[Any]]) -> list[Tensor]:
    """Examples as one tensor for each of their fields."""
    return [torch.from_numpy(np.stack(column)) for column in zip(*rows, strict=True)]


class Learner:
    def __init__(self, weights: dict[str, Tensor], loss: Callable[[Weights, Batch], Tensor]):
        self.weights = {name: each.requires_grad_() for name, each in weights.items()}
        self._loss = loss
        self._optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.01, fused=True)

    def arrays(self) -> Weights:
        return {name: each.detach().numpy().copy() for name, each in self.weights.items()}

    def epoch(self, examples: Batch, first_rate: float, last_rate: float, batch: int) -> float:
        """One pass in a random order. Returns the mean loss."""
        batches = torch.split(torch.randperm(len(examples[0])), batch)
        total = 0.0
        for rows, rate in zip(
            batches, np.linspace(first_rate, last_rate, len(batches)), strict=True
        ):
            self._optimiser.param_groups[0]["lr"] = float(rate)
            self._optimiser.zero_grad()
            loss = self._loss(self.weights, [each[rows].float() for each in examples])
            torch.autograd.backward(loss)
            self._optimiser.step()
            total += loss.item()
        return total / len(batches)
