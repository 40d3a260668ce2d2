"""Matrix rows as values that numba keeps in vector registers.

Loops over a row's numbers go through memory at every step, and their sums are ordered as the
compiler likes. These operations do neither. A matrix is an array of records, one a row, so that
the width is part of its type and known when the kernel is compiled.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 16  # float32 numbers in a cache line
_LINE_BYTES = 4 * LANES
_LINE = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)

# numba calls each of these with types, and what they return with LLVM values.
_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


def aligned_matrix(rows: int, columns: int) -> tuple[NDArray[np.float32], NDArray[np.void]]:
    """Zeros whose rows fill whole cache lines: as numbers for numpy, and as rows for a kernel."""
    width = -(-columns // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    start = -memory.ctypes.data % _LINE_BYTES // 4
    numbers = memory[start : start + rows * width]
    return numbers.reshape(rows, width)[:, :columns], numbers.view([("row", np.float32, width)])


class _Row(types.Type):
    def __init__(self, lines: int) -> None:
        self.lines = lines
        super().__init__(f"Row({lines})")


class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row: _Row) -> None:
        super().__init__(manager, row, ir.ArrayType(_LINE, row.lines))  # type: ignore[no-untyped-call]


register_model(_Row)(_RowModel)


@_operation
def zero_row(typing: Any, matrix: Any) -> Any:
    row = _row_of(matrix)
    return row(matrix), lambda context, *_: context.get_constant_null(row)


@_operation
def load(typing: Any, matrix: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _addresses(context, builder, signature, values)
        return cgutils.pack_array(builder, [builder.load(a, align=4) for a in addresses])

    return _row_of(matrix)(matrix, types.intp), emit


@_operation
def store(typing: Any, matrix: Any, index: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        addresses = _addresses(context, builder, signature, values)
        for line, address in zip(_lines(builder, values[2]), addresses, strict=True):
            builder.store(line, address, align=4)

    return types.void(matrix, types.intp, row), emit


@_operation
def prefetch(typing: Any, matrix: Any, index: Any) -> Any:
    """Start to bring a row into the cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for address in _addresses(context, builder, signature, values):
            for_reading, keep_near, data = _INT(0), _INT(3), _INT(1)
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, keep_near, data)

    return types.void(matrix, types.intp), emit


@_operation
def add_scaled(typing: Any, row: Any, factor: Any, other: Any) -> Any:
    """`row + factor * other`"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        single = builder.insert_element(_LINE(ir.Undefined), values[1], _INT(0))
        factors = _pick(builder, single, [0] * LANES)
        pairs = zip(_lines(builder, values[0]), _lines(builder, values[2]), strict=True)
        return cgutils.pack_array(builder, [_fused(builder, factors, b, a) for a, b in pairs])

    return row(row, types.float32, other), emit


@_operation
def dot(typing: Any, row: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, *rest = zip(_lines(builder, values[0]), _lines(builder, values[1]), strict=True)
        sums = reduce(lambda total, pair: _fused(builder, *pair, total), rest, builder.fmul(*first))
        while (half := sums.type.count // 2) > 0:
            low, high = list(range(half)), list(range(half, 2 * half))
            sums = builder.fadd(_pick(builder, sums, low), _pick(builder, sums, high))
        return builder.extract_element(sums, _INT(0))

    return types.float32(row, other), emit


def _row_of(matrix: Any) -> _Row:
    return _Row(matrix.dtype.size // _LINE_BYTES)


def _addresses(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """Where each cache line of a row is, for an operation that starts `(matrix, index)`."""
    matrix = signature.args[0]
    data = context.make_array(matrix)(context, builder, values[0]).data
    start = builder.bitcast(builder.gep(data, [values[1]]), _LINE.as_pointer())
    return [builder.gep(start, [_INT(line)]) for line in range(_row_of(matrix).lines)]


def _lines(builder: Any, row: Any) -> list[Any]:
    return [builder.extract_value(row, line) for line in range(row.type.count)]


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(lanes))


def _fused(builder: Any, *factors_and_addend: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{LANES}f32", _LINE, *factors_and_addend)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)
