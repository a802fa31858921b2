"""A small clinic, and sheets that are filled in as an expert would."""

import polars as pl

import differentia as dx
from differentia import edit

SURENESS = "Weight in cases or range"


def clinic():
    """Nothing is assessed. Cough is the same in Cold and Flu."""
    model = edit.link(edit.link(edit.new_model("Clinic", ["Cold", "Flu", "Measles"]), "Cold", "Flu"), "Flu", "Measles")
    model = edit.add_variable(edit.add_variable(model, "Fever", ["yes", "no"]), "Cough", ["yes", "no"])
    model = edit.tell_apart(model, ["Cold", "Flu"], "Fever")
    return edit.tell_apart(model, ["Flu", "Measles"], "Fever", "Cough")


def said(variable, diseases, yes, weight=None):
    given = {"Disease": tuple(diseases.split())}
    return dx.Opinion(variable, {"yes": yes, "no": round(1 - yes, 12)}, (given,), weight)


def with_experts(model, **opinions):
    for name, own in opinions.items():
        model = edit.set_opinions(model, name, own if isinstance(own, list) else [own], anyway=True)
    return model


def row(model, variable, disease):
    """The first number, and the weight."""
    table = model.variables[variable].table
    number = table.index[model.variables["Disease"].states.index(disease)]
    return float(table.parameters[number, 0]), table.rows.weight(number)


def sheet_of(model, folder, **options):
    dx.write_sheet(model, folder / "sent.parquet", **options)
    return pl.read_parquet(folder / "sent.parquet")


def typed(sheet, cells):
    """`cells` maps a line's Variable, When and State to its number, or to that and the cell beside it."""
    lines = sheet.to_dicts()
    for key, cell in cells.items():
        keys = dict(zip(("Variable", "When", "State"), key, strict=True))
        line = next((line for line in lines if keys.items() <= line.items()), None)
        if line is None:
            line = dict.fromkeys(sheet.columns) | keys
            lines.append(line)
        columns = (sheet.columns[3], SURENESS)
        line.update((column, text) for column, text in zip(columns, _pair(cell), strict=True) if text is not ...)
    return pl.DataFrame(lines, sheet.schema)


def _pair(cell):
    return cell if isinstance(cell, tuple) else (cell, ...)
