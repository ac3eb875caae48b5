"""Prints the posture features of a Kinect v2 file, worked out with pandas.

    python scripts/posture-fixtures.py ../shared/data/posture/kinect-v2.csv > src/screens/detectors/fixtures/posture.json
"""
import json
import sys

import numpy as np
import pandas as pd

table = pd.read_csv(sys.argv[1], header=None)
table.index = (table[0] - table[0][0]) / 1e4


def features(end_ms):
    found = {}
    for joint, number in {"head": 3, "shoulders": 20}.items():
        tracked = table[(table[4 + 4 * number] > 0) & (table.index <= end_ms)]
        points = tracked[[1 + 4 * number + axis for axis in range(3)]]
        distance = np.sqrt((points**2).sum(axis=1))

        def last(values, seconds):
            return values[values.index > end_ms - 1000 * seconds]

        def steps(seconds):
            return np.sqrt((last(points, seconds).diff().dropna() ** 2).sum(axis=1))

        own = {"last_distance": distance.iloc[-1], "last_z": points.iloc[-1, 2]}
        for span, values in {"so_far": distance, **{f"{s}s": last(distance, s) for s in (5, 10, 20)}}.items():
            parts = dict(min=values.min(), max=values.max(), median=values.median(), variance=values.var(ddof=0))
            own |= {f"distance_{part}_{span}": value for part, value in parts.items()}
            if joint == "head":
                gap = values - distance.median()
                leans = dict(forward=gap < -0.05, upright=gap.abs() <= 0.05, back=gap > 0.05)
                own |= {f"{lean}_{span}": frames.mean() for lean, frames in leans.items()}
        for s in (3, 20):
            own[f"position_change_{s}s"] = steps(s).sum()
            own[f"distance_change_{s}s"] = last(distance, s).diff().abs().sum()
        for s in (3, 5, 10, 20):
            speed = steps(s) / (np.diff(last(points, s).index) / 1000)
            parts = dict(mean=speed.mean(), median=speed.median(), max=speed.max(), variance=speed.var(ddof=0))
            own |= {f"speed_{part}_{s}s": value for part, value in parts.items()}
        found |= {f"posture_{joint}_{name}": float(f"{value:.8g}") for name, value in own.items()}
    return found


print(json.dumps([{"endMs": end_ms, "features": features(end_ms)} for end_ms in (6000, 12300)], separators=(",", ":")))
