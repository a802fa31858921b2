"""What fitting gives."""

from __future__ import annotations

from dataclasses import dataclass

from differentia.evaluation.results import Evaluation
from differentia.learning.partitions.report import Sharing
from differentia.model.model import Model
from differentia.tables.account import Account


class FitWarning(UserWarning):
    """Something that the user of a fitted model should know, such as that its prior has shifted.

    Example:
        >>> import warnings, differentia as dx
        >>> model = dx.load("espresso")
        >>> registry = dx.simulate(dx.with_prevalence(model, {"Scale": 0.6}), 500, seed=1)
        >>> with warnings.catch_warnings(record=True, action="always") as caught:
        ...     fitted = dx.fit(model, registry)
        >>> [warning.category.__name__ for warning in caught]
        ['FitWarning']
    """


@dataclass(frozen=True)
class Fit:
    """A fitted model, and what its user should know.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> found = dx.Learner(model, dx.simulate(model, 200, seed=1)).fit()
        >>> found.account.rows, found.contradicting_rows, found.objectives[-1] > found.objectives[0]
        (200, [], True)
    """

    model: Model
    """With the fitted numbers, and a source for each table that has them."""
    objectives: list[float]
    """The log likelihood plus the log prior, before each iteration. It never falls."""
    contradicting_rows: list[int]
    """Those that the model gives no chance, and that were left out."""
    cautions: list[str]
    """What `fit` would warn of."""
    frozen: list[str]
    """The tables that were kept: those named, and all above a target among them."""
    account: Account
    """How the table was read, and which of its rows the fit could not use."""
    strength: float | None = None
    """After recalibrating: 1 if the findings say as much as before, and a half if they say about half as much."""
    sharing: Sharing | None = None
    """After learning partitions: how many sets there are, and how many numbers they save."""


@dataclass(frozen=True)
class ValidatedFit:
    """A model that was made from all the cases, and how well that way of making it does on cases that it has not seen.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> found = dx.Learner(model, dx.simulate(model, 200, seed=1)).fit_and_validate(folds=5)
        >>> found.model.target, found.evaluation.cases
        ('Fault', 200)
    """

    fit: Fit
    """The model, its cautions and the account of the table."""
    evaluation: Evaluation
    """Cross-validated. Its `other` is the model as it was given, if that was finished and had not seen the cases."""

    @property
    def model(self) -> Model:
        """The one that was made from all the cases."""
        return self.fit.model
