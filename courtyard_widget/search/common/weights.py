"""Files of weights. `training/` makes them."""

from pathlib import Path

import numpy as np

from ...errors import CourtyardError
from .kernels import Pointer


def read_weights(file: Path, count: int, fingerprint: int) -> Pointer:
    """The weights, if they were fitted to the features that give this count and fingerprint."""
    with np.load(file) as stored:
        weights, fitted_to = stored["weights"], stored["fingerprint"]
    if (weights.size, fitted_to) != (count, fingerprint):
        raise CourtyardError(f"{file} was fitted to other features. Fit it again with training/.")
    return np.ascontiguousarray(weights, np.int16).ravel().data
