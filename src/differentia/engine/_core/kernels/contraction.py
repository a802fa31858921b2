"""The one loop that runs every planned product: `z[...] += x[...] * y[...]` over any set of axes."""

from __future__ import annotations

import math
from typing import Any

from numpy import uint64 as at  # Unsigned indices need no check for wrapping, so their loops vectorise.

from differentia.engine._core.kernels import inline_kernel, kernel, vector_kernel
from differentia.engine._core.kernels.halting import halted
from differentia.engine._core.records import EXTENT, LOG_MAXIMA, MAX_AXES, UNROLLED
from differentia.model.frozen import Floats

Operand = tuple[Floats, int, int]
"""An array, the offset of a tensor in it, and the column of the loops that holds its strides."""

# A wheel is a loop of the odometer: its strides in z, x and y, its extent and its position.
_Z, _X, _Y, _TURNS, _POSITION = range(5)
_SHORT = 8
"""A loop of fewer turns than this is not worth vectorising."""
_MANY_WHEELS = 5
_LIST = MAX_AXES + 3
"""The row of the wheels at which `_unroll` begins its list."""


@inline_kernel
def _set_wheels(wheels: Any, loops: Any, span: tuple[int, int], z: int, x: int, y: int) -> int:
    """Merge loops that are contiguous in all three tensors, and bring a long one innermost.

    `z`, `x` and `y` are the columns of the loops that hold their strides. Return the number of wheels.
    """
    count = 0
    for k in range(span[0], span[1]):
        dz = loops[k, z]
        dx = loops[k, x]
        dy = loops[k, y]
        turns = loops[k, EXTENT]
        if dz | dx | dy == 0:
            continue
        if count:
            inner = count - 1
            done = wheels[inner, _TURNS]
            if dz == wheels[inner, _Z] * done and dx == wheels[inner, _X] * done and dy == wheels[inner, _Y] * done:
                wheels[inner, _TURNS] *= turns
                continue
        wheels[count, _Z] = dz
        wheels[count, _X] = dx
        wheels[count, _Y] = dy
        wheels[count, _TURNS] = turns
        wheels[count, _POSITION] = 0
        count += 1
    while count < 3:  # Idle wheels, so that `contract` always finds its inner loops.
        wheels[count, _Z] = wheels[count, _X] = wheels[count, _Y] = wheels[count, _POSITION] = 0
        wheels[count, _TURNS] = 1
        count += 1
    if wheels[0, _TURNS] < _SHORT:
        longest = 0
        for k in range(1, min(count, 4)):
            if wheels[k, _TURNS] > wheels[longest, _TURNS]:
                longest = k
        for field in range(_POSITION):
            wheels[0, field], wheels[longest, field] = wheels[longest, field], wheels[0, field]
    return count


@inline_kernel
def _unroll(wheels: Any, count: int) -> tuple[int, int]:
    """List the offsets that the first wheels go through, below the wheels. Return how many, and of how many wheels.

    Where every axis is short, as with binary variables, that is far quicker than turning the wheels.
    """
    wheels[_LIST, _Z] = wheels[_LIST, _X] = wheels[_LIST, _Y] = 0
    length = 1
    k = 0
    while k < count - 1 and length * wheels[k, _TURNS] <= UNROLLED:
        for i in range(_LIST + length, _LIST + length * wheels[k, _TURNS]):
            for field in range(_TURNS):
                wheels[at(i), at(field)] = wheels[at(i - length), at(field)] + wheels[k, at(field)]
        length *= wheels[k, _TURNS]
        k += 1
    return length, k


@kernel
def _log_sum(a: float, b: float, arithmetic: int) -> float:
    """The sum of two numbers that are given as logarithms; or their maximum, if that is the arithmetic."""
    high = max(a, b)
    low = min(a, b)
    return high if arithmetic == LOG_MAXIMA or low == -math.inf else high + math.log1p(math.exp(low - high))


@vector_kernel
def contract(
    wheels: Any,
    loops: Any,
    span: tuple[int, int],
    into: Operand,
    first: Operand,
    second: Operand,
    arithmetic: int,
) -> None:
    """Add the products over the loops in `span`. The first wheels run as plain loops, and the rest as an odometer.

    `iz`, `ix` and `iy` are the offsets at which the odometer stands, and `jz`, `jx` and `jy` those of one row.
    It is one function so that they stay in registers.
    """
    z, iz, z_column = into
    x, ix, x_column = first
    y, iy, y_column = second
    count = _set_wheels(wheels, loops, span, z_column, x_column, y_column)

    # The cases below expect x to be the operand that moves along a row, by single steps if either does.
    column_x = _X
    column_y = _Y
    if wheels[0, _X] == 0 or (wheels[0, _Y] == 1 and wheels[0, _X] != 1):
        x, y = y, x
        ix, iy = iy, ix
        column_x = _Y
        column_y = _X

    # A row is the innermost wheel, or else the list of offsets that stands for several short ones.
    n = wheels[0, _TURNS]
    dz = wheels[0, _Z]
    dx = wheels[0, column_x]
    dy = wheels[0, column_y]
    contiguous = n >= _SHORT and dx == 1
    listed = 0
    row_wheel = 1
    if n < _SHORT and count >= _MANY_WHEELS and not arithmetic:
        listed, row_wheel = _unroll(wheels, count)
    rows = wheels[row_wheel, _TURNS]
    row_z = wheels[row_wheel, _Z]
    row_x = wheels[row_wheel, column_x]
    row_y = wheels[row_wheel, column_y]

    while True:
        for row in range(rows):
            jz = iz + row * row_z
            jx = ix + row * row_x
            jy = iy + row * row_y
            if listed:
                for i in range(_LIST, _LIST + listed):
                    term = x[at(jx + wheels[at(i), at(column_x)])] * y[at(jy + wheels[at(i), at(column_y)])]
                    z[at(jz + wheels[at(i), _Z])] += term
            elif arithmetic:
                for i in range(n):
                    term = x[at(jx + i * dx)] + y[at(jy + i * dy)]
                    z[at(jz + i * dz)] = _log_sum(z[at(jz + i * dz)], term, arithmetic)
            elif dy == 0 and y[at(jy)] == 0:  # A row times zero adds nothing.
                pass
            elif contiguous and dz == 1 and dy == 0:  # A row times a number.
                factor = y[at(jy)]
                for i in range(n):
                    z[at(jz + i)] += x[at(jx + i)] * factor
            elif contiguous and dz == 1 and dy == 1:  # Entry by entry.
                for i in range(n):
                    z[at(jz + i)] += x[at(jx + i)] * y[at(jy + i)]
            elif contiguous and dz == 0 and dy == 1:  # A dot product.
                total = 0.0
                for i in range(n):
                    total += x[at(jx + i)] * y[at(jy + i)]
                z[at(jz)] += total
            elif dz == 0:  # A short or scattered dot product.
                total = 0.0
                end = jx + n * dx
                while True:
                    total += x[at(jx)] * y[at(jy)]
                    jx += dx
                    jy += dy
                    if jx == end:
                        break
                z[at(jz)] += total
            else:
                end = jz + n * dz
                while jz != end:
                    z[at(jz)] += x[at(jx)] * y[at(jy)]
                    jz += dz
                    jx += dx
                    jy += dy

        # Turn the odometer: wind back each wheel that is at its end, and step the next.
        k = row_wheel + 1
        while k < count and wheels[k, _POSITION] + 1 == wheels[k, _TURNS]:
            back = wheels[k, _POSITION]
            iz -= back * wheels[k, _Z]
            ix -= back * wheels[k, column_x]
            iy -= back * wheels[k, column_y]
            wheels[k, _POSITION] = 0
            k += 1
        if k == count or halted(wheels):
            return
        wheels[k, _POSITION] += 1
        iz += wheels[k, _Z]
        ix += wheels[k, column_x]
        iy += wheels[k, column_y]
