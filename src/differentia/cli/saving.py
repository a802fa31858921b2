"""Writing a model or a picture from a command: checked before the work, and reported after it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import differentia as dx

if TYPE_CHECKING:
    from differentia.files.names import StrPath
    from differentia.files.output import Output


def guarded(path: StrPath, *inputs: StrPath | None, overwrite: bool = True) -> Output:
    """An output that may replace none of the inputs. A text among them may be the name of an example."""
    from differentia.files.output import Output
    from differentia.formats.models import example_file

    files = [source and (example_file(source) or source) for source in inputs]
    return Output(path, inputs=files, overwrite=overwrite)


def model_output(path: Path, *inputs: StrPath | None) -> Output:
    """As `guarded`, and refused now if no model could be saved there later."""
    from differentia.formats.models import require_savable

    output = guarded(path, *inputs)
    require_savable(output)
    return output


def own_file_or_other(output: Path, model: str, *inputs: StrPath | None) -> Output:
    """A model's own file may be replaced only if it is YAML: any other holds things that we would not write back."""
    from differentia.files.names import suffix_of

    is_replaceable = suffix_of(model) in (".yaml", ".yml")
    return model_output(output, *inputs, None if is_replaceable else model)


def picture_output(path: Path, *inputs: StrPath | None) -> Output:
    from differentia.reports.graphviz import picture_kind

    picture_kind(path)
    return guarded(path, *inputs)


def save_model(model: dx.Model, output: Output, *, stderr: bool = False) -> list[str]:
    """Save a model, say so, and say and return what the format could not hold. `stderr` keeps JSON clean."""
    from differentia.cli.terminal import say
    from differentia.formats.models import format_of
    from differentia.model.names import listing

    left_out = dx.save(model, output)
    say(f"Wrote {output}.", stderr=stderr)
    if left_out:
        notice = f"Left out, as this format cannot hold them: {listing(left_out, most=40)}."
        say(notice, "yellow", stderr=stderr)
    names = format_of(output).to_cut(model)
    if names:
        say(f"Cut at round numbers: {listing(names)}. To choose the cuts, use convert --cut.", "yellow", stderr=stderr)
    return left_out
