"""Moving the numbers so that they diagnose better, against a penalty that holds them near their start."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from differentia.engine.stopping import checkpoint
from differentia.learning.default.counting import Description
from differentia.learning.default.design import Design, Numbers, Tempering
from differentia.learning.default.directions import Directions
from differentia.learning.default.views import Scores, Views
from differentia.model.frozen import Floats

_ANCHOR = 0.007
"""How much describing each finding counts beside diagnosing. Without it, a row could drift from the cases."""
_MOST_STEPS = 15
_TOLERANCE = 5e-4
_COMMON_PRECISION = 1.0
"""Of a move of all groups alike, which shifts the point at which a finding is neutral."""
_USUAL_DOUBT = 0.3
"""The curvature of the loss, as a share of what it would be if no finding told anything."""


class Tuner:
    """Each call of `tuned` goes on from the last, so a rising series of freedoms costs little more than one."""

    def __init__(self, design: Design, views: Views, description: Description, tempering: Tempering) -> None:
        self._design = design
        self._views = views
        self._ties = description.ties
        self._start = description.tempered(design, tempering)
        self._counted = description.numbers.log_shares
        # Group × cell: cases that follow the counted rows, and whose findings the tuned rows must explain too.
        self._anchor = _ANCHOR * views.weights.sum() * self._start.priors[:, None] * np.exp(self._counted)
        directions = Directions.of(design, description)
        self._contrasts = directions.contrasts
        self._variances = directions.variances
        self._from_cells = directions.of_cells
        self._to_cells = directions.of_cells.T.tocsr()
        # A mean moves along the covariance, so that with no blanks one move changes one measurement's weight.
        self._covariance = design.covariance / tempering.normals
        by_direction = np.append(self._from_cells.power(2) @ description.pooled, np.diag(self._covariance))
        # Contrast × direction: what one case tells of a move.
        self._information = np.outer(self._contrasts**2 @ self._start.priors, by_direction)
        self._moves = np.zeros_like(self._information)
        self._scratch = np.empty((len(design.curves), len(design.groups), len(views.weights)), np.float32)

    def tuned(self, freedom: float) -> Numbers:
        """With the moves normal beforehand, and `freedom` the common factor of their variances."""
        if freedom == 0:
            return self._start
        precisions = np.tile(1 / (freedom * self._variances), (len(self._contrasts), 1))
        precisions[-1] = _COMMON_PRECISION
        # The search is much faster in units in which the loss is about equally curved every way.
        curvatures = _USUAL_DOUBT * self._views.weights.sum() * self._information
        curvatures[-1] *= _USUAL_DOUBT
        units = 1 / np.sqrt(precisions + curvatures)

        def penalised(flat: Floats) -> tuple[float, Floats]:
            checkpoint()
            moves = flat.reshape(units.shape) * units
            loss, gradient = self._loss_and_gradient(moves)
            pull = precisions * moves
            return loss + float((pull * moves).sum()) / 2, ((gradient + pull) * units).ravel()

        options = {"maxiter": _MOST_STEPS, "ftol": _TOLERANCE}
        found = minimize(penalised, (self._moves / units).ravel(), jac=True, method="L-BFGS-B", options=options)
        self._moves = found.x.reshape(units.shape) * units
        return self._moved(self._moves)

    def _moved(self, moves: Floats) -> Numbers:
        by_group = self._contrasts.T @ moves
        of_cells = by_group[:, : self._from_cells.shape[0]]
        of_normals = by_group[:, self._from_cells.shape[0] :]
        log_shares = self._design.normalised(self._start.log_shares + self._tied((self._to_cells @ of_cells.T).T))
        return replace(self._start, log_shares=log_shares, means=self._start.means + of_normals @ self._covariance)

    def _tied(self, by_cell: Floats) -> Floats:
        return self._ties.averaged(by_cell) if self._ties else by_cell

    def _loss_and_gradient(self, moves: Floats) -> tuple[float, Floats]:
        numbers = self._moved(moves)
        loss, by_cell, by_mean = Scores(self._views, numbers, self._scratch).loss_and_gradients()
        loss += float((self._anchor * (self._counted - numbers.log_shares)).sum())
        by_cell = by_cell - self._anchor
        # Raising one share lowers the others of its finding.
        by_cell = self._tied(by_cell - np.exp(numbers.log_shares) * self._design.finding_totals(by_cell))
        return loss, self._contrasts @ np.hstack([(self._from_cells @ by_cell.T).T, by_mean @ self._covariance])
