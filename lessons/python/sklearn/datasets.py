"""The two scikit-learn loaders that the course uses. They return the same numbers as the originals."""

from typing import Any

import numpy as np


class Bunch(dict[str, Any]):
    """A dictionary whose keys are also attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def load_digits(*, return_X_y: bool = False) -> Any:
    """1797 handwritten digits of 8 x 8 pixels, by E. Alpaydin and C. Kaynak (UCI)."""
    table = np.loadtxt("data/digits.csv", delimiter=",")
    data, target = table[:, :-1], table[:, -1].astype(int)
    if return_X_y:
        return data, target
    return Bunch(
        data=data,
        target=target,
        images=data.reshape(-1, 8, 8),
        feature_names=[f"pixel_{row}_{column}" for row in range(8) for column in range(8)],
        target_names=np.arange(10),
    )


def load_wine(*, return_X_y: bool = False) -> Any:
    """13 measurements of 178 wines from three cultivars, by S. Aeberhard and M. Forina (UCI)."""
    table = np.loadtxt("data/wine.csv", delimiter=",", dtype=str)
    data, target = table[1:, :-1].astype(float), table[1:, -1].astype(int)
    if return_X_y:
        return data, target
    return Bunch(
        data=data,
        target=target,
        feature_names=table[0, :-1].tolist(),
        target_names=np.array(["class_0", "class_1", "class_2"]),
    )
