"""Cuebook's MulT written a second time, in PyTorch: one transformer after another, padded and masked.

    python scripts/mult-in-pytorch.py fixtures > src/learn/fixtures/pytorch.json
    python scripts/mult-in-pytorch.py time < workload.json

The tests compare the engine with what the first command wrote, and the `mult` benchmark runs the second.
"""

import base64
import json
import os
import sys
import time

import torch
import torch.nn.functional as F
from torch import nn


class Layer(nn.Module):
    def __init__(self, width, size, is_cross):
        super().__init__()
        self.heads, self.dropout = size["heads"], nn.Dropout(size["dropout"])
        self.target_norm = nn.LayerNorm(width)
        self.source_norm = nn.LayerNorm(width) if is_cross else None
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.attended = nn.Linear(width, width)
        self.feed_norm = nn.LayerNorm(width)
        self.expand = nn.Linear(width, 4 * width)
        self.contract = nn.Linear(4 * width, width)

    def forward(self, rows, source, allowed):
        asking = self.target_norm(rows)
        asked = asking if source is None else self.source_norm(source)
        parts = [self.query(asking), *self.key_value(asked).chunk(2, -1)]
        heads = [part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts]
        found = F.scaled_dot_product_attention(*heads, allowed).transpose(1, 2).flatten(2)
        rows = rows + self.dropout(self.attended(found))
        hidden = self.dropout(self.expand(self.feed_norm(rows)).relu())
        return rows + self.dropout(self.contract(hidden))


class Transformer(nn.ModuleList):
    def __init__(self, width, size, is_cross):
        super().__init__(Layer(width, size, is_cross) for _ in range(size["layers"]))
        self.norm = nn.LayerNorm(width)

    def forward(self, rows, source, present):
        allowed = None if present.all() else present[:, None, None, :]
        for layer in list(self)[:-1]:
            rows = layer(rows, source, allowed)
        return self.norm(rows)


class Mult(nn.Module):
    def __init__(self, modalities, size, outputs):
        super().__init__()
        width, count = size["width"], len(modalities)
        wide = width * max(1, count - 1)
        self.dropout = nn.Dropout(size["dropout"])
        self.positions = [positions(modality, width) for modality in modalities]
        self.embeddings = nn.ModuleList(nn.Linear(modality["width"], width) for modality in modalities)
        self.cross = nn.ModuleList(Transformer(width, size, True) for _ in range(count * (count - 1)))
        self.own = nn.ModuleList(Transformer(wide, size, False) for _ in modalities)
        widths = {"in": count * wide, "out": count * wide, "logits": outputs}
        self.head = nn.ModuleDict({name: nn.Linear(count * wide, to) for name, to in widths.items()})

    def forward(self, values, present):
        embedded = [embed(self.dropout(x)) + at for embed, x, at in zip(self.embeddings, values, self.positions)]
        cross, means = iter(self.cross), []
        for target, rows in enumerate(embedded):
            informed = [
                torch.where(present[source].any(1)[:, None, None], next(cross)(rows, other, present[source]), rows)
                for source, other in enumerate(embedded)
                if source != target
            ]
            rows = self.own[target](torch.cat(informed or [rows], -1), None, present[target])
            mask = present[target][..., None]
            means.append((rows * mask).sum(1) / mask.sum(1).clamp(min=1))
        joined = torch.cat(means, 1)
        return self.head["logits"](joined + self.head["out"](self.dropout(self.head["in"](joined).relu())))


def positions(modality, width):
    times = torch.arange(modality["steps"])[:, None] * modality["stepMs"] / 100
    angles = times / 1000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1)


def make_batch(modalities, trials, outputs):
    values = [torch.randn(trials, modality["steps"], modality["width"]) for modality in modalities]
    present = [torch.ones(trials, modality["steps"], dtype=torch.bool) for modality in modalities]
    return values, present, torch.randint(2, (trials, outputs)).float()


def in_our_layout(model, modalities, read):
    """By Cuebook's names, with the transformers stacked and the matrices inputs by outputs."""
    groups = {}
    for path, parameter in model.named_parameters():
        kind, *rest, last = path.split(".")
        if kind == "embeddings":
            parts = [modalities[int(rest[0])]["name"], "embedding"]
        else:
            parts = ["head", *rest] if kind == "head" else ["cross" if kind == "cross" else "self", *rest[1:]]
        last = "gain" if last == "weight" and parameter.dim() == 1 else last
        tensor = read(parameter)
        name = "/".join([*parts, last]).replace("_", "-")
        groups.setdefault(name, []).append(tensor.T if tensor.dim() == 2 else tensor[None])
    return {name: torch.stack(tensors) for name, tensors in groups.items()}


def encoded(tensors):
    """Little-endian 32-bit floats, end to end."""
    return base64.b64encode(torch.cat([each.detach().flatten() for each in tensors]).numpy().tobytes()).decode()


def fixture(name, modalities, size, missing):
    size = {**size, "dropout": 0}
    model = Mult(modalities, size, 3)
    for parameter in model.parameters():
        # So that no gain is 1 and no bias 0.
        parameter.data += torch.randn_like(parameter) / 5
    values, present, targets = make_batch(modalities, 5, 3)
    for modality, trial, steps in missing:
        present[modality][trial, steps] = False
    loss = F.binary_cross_entropy_with_logits(model(values, present), targets)
    loss.backward()
    weights = in_our_layout(model, modalities, lambda parameter: parameter)
    return {
        "name": name,
        "modalities": modalities,
        "size": size,
        "batch": [
            [{"values": encoded([x[trial]]), "present": mask[trial].int().tolist()} for x, mask in zip(values, present)]
            for trial in range(len(targets))
        ],
        "targets": targets.tolist(),
        "shapes": {name: list(tensor.shape) for name, tensor in weights.items()},
        "weights": encoded(weights.values()),
        "loss": loss.item(),
        "gradients": encoded(in_our_layout(model, modalities, lambda parameter: parameter.grad).values()),
    }


def updates():
    """Six clipped updates by each optimiser. Some of the gradients are short enough to escape the clipping."""
    start = torch.randn(7)
    gradients = [torch.randn(7) * scale for scale in [3, 0.1, 1, 0.01, 2, 0]]
    ends = {}
    for method, make in [("adam", torch.optim.Adam), ("sgd", torch.optim.SGD)]:
        weights = start.clone().requires_grad_()
        optimiser = make([weights], lr=0.05)
        for gradient in gradients:
            weights.grad = gradient.clone()
            nn.utils.clip_grad_norm_([weights], 1)
            optimiser.step()
        ends[method] = weights.tolist()
    return {"start": start.tolist(), "gradients": [each.tolist() for each in gradients], "rate": 0.05, "ends": ends}


def fixtures():
    torch.manual_seed(1)
    video = {"name": "video", "width": 5, "steps": 11, "stepMs": 100}
    audio = {"name": "audio", "width": 4, "steps": 6, "stepMs": 200}
    words = {"name": "words", "width": 3, "steps": 3, "stepMs": 400}
    every = slice(None)
    # Padding, gaps, one step left, no words, video alone, and nothing at all.
    missing = [(0, 1, slice(6, None)), (0, 1, 2), (1, 1, slice(1, None)), (2, 2, every), (1, 3, every), (2, 3, every)]
    missing += [(modality, 4, every) for modality in range(3)]
    no_audio = [(1, trial, every) for trial in range(5)]
    networks = [
        fixture("three modalities", [video, audio, words], {"width": 4, "heads": 2, "layers": 2}, missing),
        fixture("five heads and five layers", [video], {"width": 10, "heads": 5, "layers": 5}, missing[:2]),
        fixture("a batch with no sound", [video, audio], {"width": 6, "heads": 1, "layers": 1}, no_audio),
    ]
    return {"version": torch.__version__, "networks": networks, "updates": updates()}


def step_times(workload):
    """The median milliseconds of a training step, by the number of threads."""
    torch.manual_seed(workload["seed"])
    model = Mult(workload["modalities"], workload["size"], workload["outputs"])
    values, present, targets = make_batch(workload["modalities"], workload["trials"], workload["outputs"])
    optimiser = torch.optim.SGD(model.parameters(), lr=workload["rate"])

    def step():
        start = time.perf_counter()
        optimiser.zero_grad()
        F.binary_cross_entropy_with_logits(model(values, present), targets).backward()
        optimiser.step()
        return 1000 * (time.perf_counter() - start)

    times = {}
    for threads in sorted({1, os.cpu_count()}):
        torch.set_num_threads(threads)
        times[threads] = sorted([step() for _ in range(12)][3:])[4]
    return {"stepMs": times, "weights": sum(each.numel() for each in model.parameters())}


if __name__ == "__main__":
    print(json.dumps(fixtures() if sys.argv[1] == "fixtures" else step_times(json.load(sys.stdin))))
