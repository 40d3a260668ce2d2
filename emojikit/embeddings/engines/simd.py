"""Matrix rows as values that numba keeps in vector registers.

Plain numba loops go through memory at every step, cannot prefetch, and take half as long again
(benchmarks/word2vec_kernel.py). A matrix is an array of records, one a row, so that the width is
part of its type and known when the kernel is compiled.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 16  # float32 numbers in a cache line
_LINE_BYTES = 4 * LANES
_LINE = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)

# numba calls each of these with types, and what they return with LLVM values.
_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic
_inlined: Callable[[Callable[..., Any]], Callable[..., Any]] = njit(inline="always")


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


@_inlined
def load(matrix: NDArray[np.void], index: int) -> Any:
    return _load(matrix, matrix.ctypes.data + index * matrix.itemsize)


@_inlined
def store(matrix: NDArray[np.void], index: int, row: Any) -> None:
    _store(matrix, matrix.ctypes.data + index * matrix.itemsize, row)


@_inlined
def prefetch(matrix: NDArray[np.void], index: int) -> None:
    """Start to bring a row into the cache, without waiting for it."""
    _prefetch(matrix, matrix.ctypes.data + index * matrix.itemsize)


@_operation
def zero_row(typing: Any, matrix: Any) -> Any:
    row = _row_of(matrix)
    return row(matrix), lambda *_: ir.ArrayType(_LINE, row.lines)(None)


@_operation
def _load(typing: Any, matrix: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _lines_at(builder, signature, values)
        return _pack(builder, [builder.load(a, align=4) for a in addresses])

    return _row_of(matrix)(matrix, types.intp), emit


@_operation
def _store(typing: Any, matrix: Any, address: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        addresses = _lines_at(builder, signature, values)
        for line, place in zip(_lines(builder, values[2]), addresses, strict=True):
            builder.store(line, place, align=4)

    return types.void(matrix, types.intp, row), emit


@_operation
def _prefetch(typing: Any, matrix: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for place in _lines_at(builder, signature, values):
            for_reading, keep_near, data = _INT(0), _INT(3), _INT(1)
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), place, for_reading, keep_near, data)

    return types.void(matrix, types.intp), emit


@_operation
def add_scaled(typing: Any, row: Any, factor: Any, other: Any) -> Any:
    """`row + factor * other`"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        single = builder.insert_element(_LINE(ir.Undefined), values[1], _INT(0))
        factors = _pick(builder, single, [0] * LANES)
        pairs = zip(_lines(builder, values[0]), _lines(builder, values[2]), strict=True)
        return _pack(builder, [_fused(builder, factors, b, a) for a, b in pairs])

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


def _lines_at(builder: Any, signature: Any, values: Any) -> list[Any]:
    """Where each cache line of a row is, for an operation that starts `(matrix, address)`."""
    start = builder.inttoptr(values[1], _LINE.as_pointer())
    return [builder.gep(start, [_INT(line)]) for line in range(_row_of(signature.args[0]).lines)]


def _pack(builder: Any, lines: list[Any]) -> Any:
    row = ir.ArrayType(_LINE, len(lines))(ir.Undefined)
    for place, line in enumerate(lines):
        row = builder.insert_value(row, line, place)
    return row


def _lines(builder: Any, row: Any) -> list[Any]:
    return [builder.extract_value(row, line) for line in range(row.type.count)]


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(lanes))


def _fused(builder: Any, *factors_and_addend: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{LANES}f32", _LINE, *factors_and_addend)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(name, fnty=signature), arguments)
