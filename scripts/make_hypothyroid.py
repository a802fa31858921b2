"""Learn the `hypothyroid` example: `python -m scripts.make_hypothyroid TABLE`.

TABLE is the UCI repository's `hypothyroid` data as CSV, with a header row and the class in a column `diagnosis`.
"""

import sys
from dataclasses import replace

import polars as pl

import differentia as dx
from differentia.formats.models import EXAMPLES
from scripts.digits import rounded

TARGET = "Hypothyroidism"
# The data states no units. These are the ones in which its values have their usual sizes.
MEASUREMENTS = {
    "TSH": ("Thyroid-stimulating hormone", "mIU/L"),
    "T3": ("Triiodothyronine", "nmol/L"),
    "TT4": ("Total thyroxine", "nmol/L"),
    "FTI": ("Free thyroxine index", ""),
}
TREATED = "On thyroxine"
SOURCE = dx.Source("data", "Learned from 3,163 patients of the Garvan Institute, Sydney (Quinlan, 1987; UCI).")


def cases_in(path):
    return pl.read_csv(path, infer_schema_length=None).select(
        pl.col("diagnosis").replace_strict({"hypothyroid": "present", "negative": "absent"}).alias(TARGET),
        pl.col("on_thyroxine").replace_strict({"t": "yes", "f": "no"}).alias(TREATED),
        *MEASUREMENTS,
    )


def hypothyroid(cases):
    # The default learner diagnoses whole cases better, but an example must be short enough to read.
    model = dx.fit(None, cases, target=TARGET, structure="search")
    model = rounded(model, dx.Learner(model, cases).cases)
    for name, (meaning, unit) in MEASUREMENTS.items():
        model = dx.edit.change_measurement(model, name, unit=unit)
        model = dx.edit.describe(model, name, aliases=[meaning], role="test")
    model = dx.edit.describe(model, TREATED, role="history")
    return model.with_variables(
        (replace(variable, source="Garvan") for variable in model.variables.values()),
        name="Hypothyroidism",
        description="Whether a patient is hypothyroid, from four lab values and treatment.",
        notice="For research and teaching only. It was learned from one laboratory's referrals.",
        sources={"Garvan": SOURCE},
    )


if __name__ == "__main__":
    dx.save(hypothyroid(cases_in(sys.argv[1])), EXAMPLES / "hypothyroid.yaml")
