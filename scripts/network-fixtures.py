"""Prints PyTorch's loss and gradients for each of the detectors' networks.

    python scripts/network-fixtures.py > src/learn/detectors/fixtures/networks.json
"""
import json

import torch
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

ROWS, INPUTS, LAYERS, UNITS, NEXT_STATES = 7, 3, 3, 5, 3
torch.manual_seed(1)


def drawn(*shape):
    return (torch.randn(*shape, dtype=torch.float64) * 0.6).round(decimals=3)


def case(wiring, is_weighted):
    parameters = []

    def parameter(*shape):
        parameters.append(drawn(*shape).requires_grad_())
        return parameters[-1]

    def dense(inputs, outputs):
        matrix, bias = parameter(inputs, outputs), parameter(outputs)
        return lambda values: values @ matrix + bias

    towers = 2 if wiring == "cross-stitch" else 1
    hidden = [[dense(UNITS if layer else INPUTS, UNITS) for _ in range(towers)] for layer in range(LAYERS)]
    heads = [dense(UNITS, outputs) for outputs in ([1] if wiring == "single" else [1, NEXT_STATES])]
    stitches = [parameter(2, 2) for _ in range(LAYERS)] if towers == 2 else []
    log_variances = parameter(2) if is_weighted else None

    x = drawn(ROWS, INPUTS)
    y = (torch.arange(ROWS) % 2).double()
    following = torch.eye(NEXT_STATES, dtype=torch.float64)[torch.randint(NEXT_STATES, (ROWS,))]
    has_next = torch.arange(ROWS) % 3 != 1

    values = [x] * towers
    for layer in range(LAYERS):
        values = [torch.tanh(apply(own)) for apply, own in zip(hidden[layer], values)]
        if stitches:
            values = list(torch.einsum("ij,jru->iru", stitches[layer], torch.stack(values)))
    losses = [cross_entropy(heads[0](values[0])[:, 0], y)]
    if wiring != "single":
        losses.append(cross_entropy(heads[1](values[-1])[has_next], following[has_next]))
    losses = torch.stack(losses)
    if is_weighted:
        sigma = torch.exp(log_variances / 2)
        losses = losses / (2 * sigma**2) + torch.log(sigma)
    losses.sum().backward()

    next_states = 0 if wiring == "single" else NEXT_STATES
    return {
        "shape": dict(wiring=wiring, isWeighted=is_weighted, inputs=INPUTS, layers=LAYERS, units=UNITS, nextStates=next_states),
        "x": x.tolist(),
        "y": y.tolist(),
        "next": [row.tolist() if has and next_states else None for row, has in zip(following, has_next)],
        "weights": torch.cat([each.flatten() for each in parameters]).tolist(),
        "loss": losses.sum().item(),
        "gradients": torch.cat([each.grad.flatten() for each in parameters]).round(decimals=8).tolist(),
    }


cases = [case("single", False)] + [case(w, u) for w in ("connected", "cross-stitch") for u in (False, True)]
print(json.dumps({"oracle": f"PyTorch {torch.__version__}", "cases": cases}, separators=(",", ":")))
