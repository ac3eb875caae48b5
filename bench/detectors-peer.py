"""The single-task comparison in scikit-learn, for bench/detectors.bench.ts: the same folds, selection and grids.

It takes the same short cuts as Cuebook: selection on cached Gram matrices, the smaller forests read from the largest,
and one search for every k. scikit-learn's network has no dropout.
"""
import json
import sys
import time
import warnings

import numpy as np
import pandas as pd
import sklearn
from joblib import Parallel, delayed
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import ElasticNet
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.neighbors import NearestNeighbors
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

KS, TREES = [5, 11, 21, 41, 81], [50, 100, 200]
PENALTIES = [(alpha, ratio) for alpha in (0.1, 0.01) for ratio in (0.9, 0.5, 0.1)]
SIZES = [(units,) * layers for layers in (2, 3) for units in (8, 16, 32, 64)]


def select(x, y, inner, random):
    """Scores every candidate column at once, and again only after one is taken."""
    width, y = x.shape[1], y - y.mean()
    held = np.stack([x[rows].T @ x[rows] for _, rows in inner])
    held_cross = np.stack([x[rows].T @ y[rows] for _, rows in inner])
    gram, cross = held.sum(0) - held + 10 * np.eye(width), held_cross.sum(0) - held_cross
    diagonal = lambda matrices: np.einsum("fii->fi", matrices)
    times = np.zeros(width)
    for _ in range(100):
        order, chosen, weights = random.permutation(width), [], np.zeros((3, 0, 1))
        while len(order) and len(chosen) < 20:
            links, held_links = gram[:, chosen], held[:, chosen]
            shifts = np.linalg.solve(links[:, :, chosen], links)
            steps = (cross - (weights * links).sum(1)) / np.maximum(diagonal(gram) - (links * shifts).sum(1), 1e-9)
            residuals = held_cross - (weights * held_links).sum(1)
            slopes = residuals - (shifts * residuals[:, chosen, None]).sum(1)
            curves = diagonal(held) + (shifts * (held_links[:, :, chosen] @ shifts - 2 * held_links)).sum(1)
            better = np.flatnonzero((steps * (2 * slopes - steps * curves)).sum(0)[order] > 0)
            if not len(better):
                break
            column, order = order[better[0]], order[better[0] + 1 :]
            step = steps[:, column, None, None]
            weights = np.concatenate([weights - step * shifts[:, :, column, None], step], axis=1)
            chosen.append(column)
        times[chosen] += 1
    return np.argsort(-times)[:10]


def cloned(x, y):
    few, many = sorted([np.flatnonzero(y == 1), np.flatnonzero(y == 0)], key=len)
    rows = np.concatenate([many, np.resize(few, len(many))])
    return x[rows], y[rows]


# Each learner returns the test rows' scores for the given settings.
def knn(x, y, test, settings):
    votes = y[NearestNeighbors(n_neighbors=max(settings)).fit(x).kneighbors(test, return_distance=False)]
    return [votes[:, :k].mean(1) for k in settings]


def elastic_net(x, y, test, settings):
    return [ElasticNet(alpha=a, l1_ratio=r, precompute=True).fit(x, y).predict(test) for a, r in settings]


def forest(x, y, test, settings):
    trees = RandomForestClassifier(max(settings), random_state=0).fit(x, y).estimators_
    votes = np.array([tree.predict_proba(test)[:, -1] for tree in trees])
    return [votes[:size].mean(0) for size in settings]


def mlp(size, **options):
    return MLPClassifier(size, activation="tanh", alpha=0, batch_size=64, learning_rate_init=0.003, **options)


def stopped_early(size, x, y, held, truth):
    model, best = mlp(size, random_state=np.random.RandomState(0)), (np.inf, 0, None)
    x, held, weights = x.astype("f4"), held.astype("f4"), 1 / np.bincount(truth)[truth]
    for epoch in range(1, 101):
        scores = model.partial_fit(x, y, classes=[0, 1] if epoch == 1 else None).predict_proba(held)[:, 1]
        loss = -(weights * np.log(np.where(truth, scores, 1 - scores).clip(1e-12))).sum()
        best = min(best, (loss, epoch, scores))
        if epoch - best[1] >= 10:
            break
    return best[1:]


def best_setting(folds, scores):
    aucs = [[roc_auc_score(truth, each) for each in own] for (*_, truth), own in zip(folds, scores) if truth.any()]
    return np.mean(aucs, axis=0).argmax()


def job(x, y, students, is_tested, modalities):
    warnings.simplefilter("ignore")
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
    scaler = StandardScaler().fit(x[~is_tested])
    x, test, y = scaler.transform(x[~is_tested]), scaler.transform(x[is_tested]), y[~is_tested]
    inner = list(GroupKFold(3).split(x, groups=students[~is_tested]))
    random = np.random.default_rng(0)
    kept = np.concatenate([columns[select(x[:, columns], y, inner, random)] for columns in modalities])
    x, test = x[:, kept], test[:, kept]
    folds = [(*cloned(x[rows], y[rows]), x[held], y[held]) for rows, held in inner]
    x, y = cloned(x, y)
    found = {}
    for name, learner, grid in [("knn", knn, KS), ("elastic-net", elastic_net, PENALTIES), ("forest", forest, TREES)]:
        best = best_setting(folds, [learner(*fold[:3], grid) for fold in folds])
        found[name] = learner(x, y, test, [grid[best]])[0]
    trials = [[stopped_early(size, *fold) for size in SIZES] for fold in folds]
    best = best_setting(folds, [[scores for _, scores in own] for own in trials])
    epochs = int(np.median([own[best][0] for own in trials]))
    final = mlp(SIZES[best], max_iter=epochs, n_iter_no_change=epochs, random_state=0).fit(x.astype("f4"), y)
    found["network"] = final.predict_proba(test.astype("f4"))[:, 1]
    return found


if __name__ == "__main__":
    started = time.perf_counter()
    table, states = pd.read_csv(sys.argv[1]), sys.argv[2].split(",")
    features = table.filter(regex="^(posture|log)_")
    modalities = [np.flatnonzero(features.columns.str.startswith(start)) for start in ("posture_", "log_")]
    jobs = [(state, (table.fold == fold).to_numpy()) for fold in table.fold.unique() for state in states]
    results = Parallel(n_jobs=-1)(
        delayed(job)(features.to_numpy(), table[state].to_numpy(), table.participant.to_numpy(), rows, modalities)
        for state, rows in jobs
    )
    scores = {name: pd.DataFrame(0.0, table.index, states) for name in results[0]}
    for (state, rows), found in zip(jobs, results):
        for name, values in found.items():
            scores[name].loc[rows, state] = values.astype(float)
    aucs = {name: round(roc_auc_score(table[states], own), 3) for name, own in scores.items()}
    print(json.dumps({"seconds": time.perf_counter() - started, "meanAuc": aucs, "version": sklearn.__version__}))
