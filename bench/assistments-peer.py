"""scikit-learn's forest on the folds that Cuebook used, for bench/assistments.bench.ts. Prints its out-of-fold scores."""
import json
import sys

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

table, folds = pd.read_csv(sys.argv[1]), PredefinedSplit(pd.read_csv(sys.argv[2]).fold)
features = table.filter(regex="^(avg|max|min|sum)_")
forests = {
    "default": RandomForestClassifier(random_state=0, n_jobs=-1),
    "leavesOf5": RandomForestClassifier(300, min_samples_leaf=5, random_state=0, n_jobs=-1),
}
scores = {
    name: [
        cross_val_predict(forest, features, table[state], cv=folds, method="predict_proba")[:, 1].tolist()
        for state in sys.argv[3].split(",")
    ]
    for name, forest in forests.items()
}
print(json.dumps(scores))
