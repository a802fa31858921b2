"""Running a plan: forward for the probability of the findings, backward for everything else.

Each tensor carries bounds on its positive entries, so a product that could underflow is seen beforehand.
Its operands are then rescaled; if that is not enough, the case is run again in logarithms.
"""

from __future__ import annotations

import math

from numpy import uint64 as at

from differentia.engine._core.kernels import inline_kernel, kernel, vector_kernel
from differentia.engine._core.kernels.contraction import Operand, contract
from differentia.engine._core.kernels.halting import halted
from differentia.engine._core.kernels.schedule import ONE
from differentia.engine._core.records import (
    D_LEFT,
    D_PRODUCT,
    D_RIGHT,
    DONE,
    EXTENT,
    IMPOSSIBLE,
    LEFT,
    LOG_SUMS,
    NONE,
    PRODUCT,
    PRODUCTS,
    RIGHT,
    UNDERFLOW,
    Arrays,
    Cases,
    Records,
    Request,
    Scratch,
)
from differentia.model.frozen import Floats

_SPARE = ONE + 1
"""An entry of `work` that holds one number for a moment."""
_FIRST_POSTERIOR = 1
"""In a row of answers, after the log scale."""

# A tensor whose bounds pass these is rescaled before it is multiplied.
_SMALL = 1e-140
_LARGE = 1e100
_TOO_SMALL = 1e-290
"""A product of entries below this may have lost digits."""

Side = tuple[int, int]
"""A tensor, and the column of the loops that holds its strides."""


@inline_kernel
def _fill(values: Floats, offset: int, size: int, value: float) -> None:
    for i in range(size):
        values[at(offset + i)] = value


@vector_kernel
def _normalise(values: Floats, offset: int, size: int, arithmetic: int) -> float:
    """Turn entries into a distribution, in plain numbers, and return the log of what they summed to."""
    shift = total = 0.0
    if arithmetic:
        shift = -math.inf
        for i in range(offset, offset + size):
            shift = max(shift, values[i])
        if shift == -math.inf:
            return shift
        for i in range(offset, offset + size):
            values[i] = math.exp(values[i] - shift)
    for i in range(size):
        total += values[at(offset + i)]
    for i in range(size):
        values[at(offset + i)] /= total
    return shift + math.log(total)


@kernel
def _rescale(work: Floats, tensor: Records, arithmetic: int) -> float:
    """Scale a tensor so that its largest entry is one, and return the log of the factor taken out."""
    high = -math.inf
    low = math.inf  # Of the positive entries.
    for i in range(tensor.size):
        value = work[at(tensor.offset + i)]
        high = max(high, value)
        low = min(low, value if value > 0 else math.inf)
    if high == (-math.inf if arithmetic else 0.0):
        tensor.floor = tensor.ceiling = 1.0
        return 0.0
    for i in range(tensor.size):
        j = at(tensor.offset + i)
        work[j] = work[j] - high if arithmetic else work[j] / high
    tensor.floor = low / high
    tensor.ceiling = 1.0
    return high if arithmetic else math.log(high)


@inline_kernel
def _product(
    tables: Floats,
    scratch: Scratch,
    loops: tuple[int, int],
    into: Operand,
    first: Side,
    second: Side,
    arithmetic: int,
) -> float:
    """Add the product of two tensors to `into`.

    Return the log of the scale that was taken out of them, or NaN if the product could underflow.
    A halt also gives NaN, which ends every pass at once; whoever asked for it reads no ending.
    """
    x_number, x_column = first
    y_number, y_column = second
    x = scratch.tensors[x_number]
    y = scratch.tensors[y_number]
    scale = 0.0
    is_guarded = not scratch.tally[0].raw
    for tensor in (x, y):
        if is_guarded and not tensor.stored and (arithmetic or tensor.floor < _SMALL or tensor.ceiling > _LARGE):
            scale += _rescale(scratch.work, tensor, arithmetic)
    if is_guarded and not arithmetic and x.floor * y.floor < _TOO_SMALL:
        return math.nan
    from_x = (tables if x.stored else scratch.work, x.offset, x_column)
    from_y = (tables if y.stored else scratch.work, y.offset, y_column)
    contract(scratch.wheels, scratch.loops, loops, into, from_x, from_y, arithmetic)
    return math.nan if halted(scratch.wheels) else scale


@inline_kernel
def _step(
    tables: Floats,
    scratch: Scratch,
    step: Records,
    result: Side,
    first: Side,
    second: Side,
    arithmetic: int,
) -> float:
    """Compute one of the three tensors of a planned product from the other two."""
    z_number, z_column = result
    z = scratch.tensors[z_number]
    x = scratch.tensors[first[0]]
    y = scratch.tensors[second[0]]
    _fill(scratch.work, z.offset, z.size, -math.inf if arithmetic else 0.0)
    loops = step.first_loop, step.first_loop + step.loop_count
    scale = _product(tables, scratch, loops, (scratch.work, z.offset, z_column), first, second, arithmetic)
    z.floor = x.floor * y.floor
    z.ceiling = x.ceiling * y.ceiling * max(x.size, y.size)
    return scale


@kernel
def forward(net: Arrays, scratch: Scratch, request: Request, cases: Cases, products_end: int) -> int:
    """Run the products. What is scaled out of them adds up to the log probability of the findings."""
    tally = scratch.tally[0]
    arithmetic = request.arithmetic
    scratch.work[ONE] = 0.0 if arithmetic else 1.0
    for t in range(ONE + 1, tally.products):
        if not scratch.tensors[t].stored and not _load_vector(net, scratch, cases, scratch.tensors[t], arithmetic):
            return UNDERFLOW
    for t in range(tally.products, products_end):
        step = scratch.tensors[t]
        scale = _step(net.values, scratch, step, (t, PRODUCT), (step.left, LEFT), (step.right, RIGHT), arithmetic)
        if math.isnan(scale):
            return UNDERFLOW
        tally.log_scale += scale
    _sum_roots(scratch, arithmetic)
    return DONE if tally.log_scale > -math.inf else IMPOSSIBLE


@inline_kernel
def _load_vector(net: Arrays, scratch: Scratch, cases: Cases, vector: Records, arithmetic: int) -> bool:
    """A variable's likelihood, times the tables that are folded into it. False if that could underflow."""
    work = scratch.work
    entry = scratch.status[vector.variable]
    if entry.likelihood < 0:
        _fill(work, vector.offset, vector.size, work[ONE])
    elif not _load_likelihood(scratch, cases.likelihoods[entry.likelihood], vector, arithmetic):
        return False
    v = scratch.buckets[entry.rank].first_folded
    while v != NONE:
        if not arithmetic:
            floor = net.nodes[v].floor
            if vector.floor * floor < _TOO_SMALL:
                scratch.tally[0].log_scale += _rescale(work, vector, arithmetic)
            vector.floor *= floor
            if vector.floor < _TOO_SMALL:
                return False
        table = scratch.status[v]
        _fold(work, vector.offset, vector.size, net.values, table.offset, table.stride, arithmetic)
        v = table.next_folded
    return True


@inline_kernel
def _load_likelihood(scratch: Scratch, row: Floats, vector: Records, arithmetic: int) -> bool:
    """With its greatest weight taken into the scale. False if another is too small beside that."""
    work = scratch.work
    for state in range(vector.size):
        work[vector.offset + state] = row[1 + state]
    scratch.tally[0].log_scale += _rescale(work, vector, LOG_SUMS)
    if arithmetic:
        return True
    vector.floor = 1.0
    for i in range(vector.offset, vector.offset + vector.size):
        is_possible = work[i] > -math.inf
        work[i] = math.exp(work[i])
        vector.floor = min(vector.floor, work[i] if is_possible else 1.0)
    return bool(vector.floor >= _TOO_SMALL)


@vector_kernel
def _fold(work: Floats, start: int, size: int, tables: Floats, offset: int, stride: int, arithmetic: int) -> None:
    if arithmetic:
        for i in range(size):
            work[at(start + i)] += tables[at(offset + i * stride)]
    elif stride == 1:  # Apart, so that it runs in vector registers.
        for i in range(size):
            work[at(start + i)] *= tables[at(offset + i)]
    else:
        for i in range(size):
            work[at(start + i)] *= tables[at(offset + i * stride)]


@inline_kernel
def _sum_roots(scratch: Scratch, arithmetic: int) -> None:
    """Take each root's sum into the scale, and start its derivative at one."""
    tally = scratch.tally[0]
    work = scratch.work
    root = scratch.buckets[tally.ranks].first
    while root != NONE:
        tensor = scratch.tensors[root]
        if not tensor.stored:
            tally.log_scale += _normalise(work, tensor.offset, tensor.size, arithmetic)
        if tensor.derivative != NONE:
            derivative = scratch.tensors[tensor.derivative]
            _fill(work, derivative.offset, derivative.size, work[ONE])
        root = tensor.next


@kernel
def backward(net: Arrays, scratch: Scratch, request: Request, products_end: int) -> int:
    """The derivative of the probability by each tensor that needs one, up to a factor.

    An operand's derivative is that of the product, times the other operand.
    """
    tensors = scratch.tensors
    for t in range(products_end - 1, scratch.tally[0].products - 1, -1):
        step = tensors[t]
        by_product = (step.derivative, D_PRODUCT)
        by_left = (tensors[step.left].derivative, D_LEFT)
        by_right = (tensors[step.right].derivative, D_RIGHT)
        # A loop, so that `_step` is compiled in here once.
        for result, other in ((by_left, (step.right, RIGHT)), (by_right, (step.left, LEFT))):
            if result[0] != NONE:
                scale = _step(net.values, scratch, step, result, by_product, other, request.arithmetic)
                if math.isnan(scale):
                    return UNDERFLOW
    return DONE


@inline_kernel
def _loops_over(scratch: Scratch, tensor: Records, kept: int, rank: int) -> tuple[int, int]:
    """Loops over a tensor (LEFT), its derivative (D_LEFT) and their marginal at `rank` (PRODUCT).

    They are written after the plan's own loops, those over the kept variables first.
    """
    tally = scratch.tally[0]
    buckets = scratch.buckets
    loops = scratch.loops
    for k in range(kept):
        bucket = buckets[tally.ranks - 1 - k]
        loop = tally.loops + k
        loops[loop, EXTENT] = bucket.size
        loops[loop, LEFT] = 0
        loops[loop, PRODUCT] = loops[loop, D_LEFT] = bucket.kept_stride
    end = tally.loops + kept
    kept_size = buckets[tally.ranks].size
    derivative_stride = kept_size
    for i in range(tensor.first_axis, tensor.first_axis + tensor.axis_count):
        axis = scratch.axes[i]
        bucket = buckets[axis.variable]
        if bucket.kept_stride:
            loops[tally.loops + tally.ranks - 1 - axis.variable, LEFT] = axis.stride
        else:
            loops[end, EXTENT] = bucket.size
            loops[end, LEFT] = axis.stride
            loops[end, D_LEFT] = derivative_stride
            loops[end, PRODUCT] = kept_size if axis.variable == rank else 0
            derivative_stride *= bucket.size
            end += 1
    return tally.loops, end


@kernel
def read_posteriors(net: Arrays, scratch: Scratch, request: Request, answer: Floats) -> int:
    """A posterior is any tensor that has the variable, times its derivative, summed over the other axes."""
    arithmetic = request.arithmetic
    kept_size = scratch.buckets[scratch.tally[0].ranks].size
    offset = _FIRST_POSTERIOR
    for v in request.wanted:
        entry = scratch.status[v]
        size = net.nodes[v].size * kept_size
        _fill(answer, offset, size, -math.inf if arithmetic and entry.state < 0 else 0.0)
        if entry.state >= 0:
            answer[offset + entry.state] = 1.0
        else:
            host = scratch.buckets[entry.rank].host
            loops = _loops_over(scratch, scratch.tensors[host], len(request.kept), entry.rank)
            derivative = (scratch.tensors[host].derivative, D_LEFT)
            into = (answer, offset, PRODUCT)
            if math.isnan(_product(net.values, scratch, loops, into, (host, LEFT), derivative, arithmetic)):
                return UNDERFLOW
            if not request.raw:
                _normalise(answer, offset, size, arithmetic)
        offset += size
    return DONE


@kernel
def add_gradient(net: Arrays, scratch: Scratch, request: Request, weight: float) -> int:
    """Add the derivative of the log probability by every table entry; or nothing, if it could underflow."""
    leaves = range(ONE + 1, scratch.tally[0].products)
    for t in leaves:
        if scratch.tensors[t].stored and not _divide_derivative(net, scratch, request, t):
            return UNDERFLOW
    work = scratch.work
    work[_SPARE] = weight
    for t in leaves:
        table = scratch.tensors[t]
        if table.stored:
            loops = _loops_over(scratch, table, len(request.kept), NONE)
            into = (request.gradient, table.offset, LEFT)
            slopes = (work, scratch.tensors[table.derivative].offset, D_LEFT)
            contract(scratch.wheels, scratch.loops, loops, into, slopes, (work, _SPARE, PRODUCT), PRODUCTS)
    return DONE


@inline_kernel
def _divide_derivative(net: Arrays, scratch: Scratch, request: Request, t: int) -> bool:
    """Make a table's derivative that of the log probability, in plain numbers. False if that could underflow.

    The table times its derivative sums to the probability, with the same unknown factor as the derivative has.
    """
    arithmetic = request.arithmetic
    work = scratch.work
    table = scratch.tensors[t]
    loops = _loops_over(scratch, table, len(request.kept), NONE)
    work[_SPARE] = -math.inf if arithmetic else 0.0
    into = (work, _SPARE, PRODUCT)
    if math.isnan(_product(net.values, scratch, loops, into, (t, LEFT), (table.derivative, D_LEFT), arithmetic)):
        return False
    total = work[_SPARE]
    derivative = scratch.tensors[table.derivative]
    for i in range(derivative.offset, derivative.offset + derivative.size):
        work[i] = math.exp(work[i] - total) if arithmetic else work[i] / total
    return True
