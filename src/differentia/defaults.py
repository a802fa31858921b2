"""The default of each option that several interfaces offer. This imports nothing, so `--help` can show them."""

from typing import Final

TESTS_LISTED: Final = 3
"""How many suggestions of what to observe next."""

STRUCTURE: Final = "auto"
PRIOR_WEIGHT: Final = 10.0
"""How many cases each of a model's own distributions is worth in a fit, if it has no weight."""
ITERATIONS: Final = 200
TOLERANCE: Final = 1e-10
FOLDS: Final = 10
RESAMPLES: Final = 100
FITTING_SEED: Final = 0

LEVEL: Final = 0.95
"""Of a credible interval."""
DRAWS: Final = 1000
DRAWING_SEED: Final = 0
FIRMING_CASES: Final = 500
"""How many cases the assessments are ranked over, at most."""

SIMULATED_CASES: Final = 2000
"""On how many cases experts are compared, without a table."""
