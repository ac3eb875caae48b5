"""Writes POM as Cuebook feature tables, and scores a random forest on it, for `npm run bench -- pom`.

Usage: python pom-tables.py H5_FOLDER OUT_FOLDER
H5_FOLDER is new_data/pom of github.com/pliang279/MFN. Needs h5py and scikit-learn.
"""

import csv
import json
import sys
from pathlib import Path

import h5py
import numpy as np
from sklearn.ensemble import RandomForestClassifier

SETS = {"train": "training", "valid": "validation", "test": "test"}
MODALITIES = ["audio", "video"]
LOW = 4

source, out = map(Path, sys.argv[1:])
data = {
    name: {part: np.array(h5py.File(source / f"{part}_{name}.h5")["d1"]) for part in [*MODALITIES, "y"]}
    for name in SETS
}

for modality in MODALITIES:
    with open(out / f"{modality}.csv", "w", newline="") as file:
        table = csv.writer(file)
        width = data["train"][modality].shape[2]
        table.writerow(["participant", "trial", "split", "seconds", *(f"{modality}{n}" for n in range(width))])
        for name, parts in data.items():
            for speaker, rows in enumerate(parts[modality]):
                # A row of zeros is padding before the first step, or a step that was not measured.
                first = np.argmax(np.any([parts[each][speaker].any(axis=1) for each in MODALITIES], axis=0))
                for step, row in enumerate(rows):
                    if row.any():
                        table.writerow([f"{name}{speaker}", 1, SETS[name], step - first, *row])


def pooled(parts):
    return np.hstack([summary(parts[each], axis=1) for each in MODALITIES for summary in (np.mean, np.std)])


forests = [
    RandomForestClassifier(500, random_state=seed).fit(pooled(data["train"]), data["train"]["y"][:, 0] < LOW)
    for seed in (1, 2, 3)
]
speakers = [
    {"code": f"{name}{speaker}", "isLow": (traits < LOW).tolist()}
    for name, parts in data.items()
    for speaker, traits in enumerate(parts["y"])
]
forest = [each.predict_proba(pooled(data["test"]))[:, 1].tolist() for each in forests]
(out / "speakers.json").write_text(json.dumps({"speakers": speakers, "forest": forest}))
