"""What is slow to derive from a library, kept in the user's cache folder between runs."""

import os
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import platformdirs

from emojikit.runtime.version import __version__

if TYPE_CHECKING:
    from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_folder() -> Path:
    return platformdirs.user_cache_path("emojikit") / __version__


def cached_arrays(
    key: str, names: Sequence[str], build: Callable[[], Sequence["NDArray[Any]"]]
) -> list["NDArray[Any]"]:
    """The arrays that `build` returns, memory-mapped from the cache where there can be one."""
    import numpy as np

    paths = [cache_folder() / f"{key}.{name}.npy" for name in names]
    with suppress(OSError, ValueError, EOFError):
        return [np.asarray(np.load(path, mmap_mode="r")) for path in paths]
    arrays = list(build())
    for path, array in zip(paths, arrays, strict=True):
        partial = path.with_suffix(f".{os.getpid()}.npy")
        with suppress(OSError):  # a full or read-only cache only costs time
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                np.save(partial, array)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
    return arrays


def compiled(**settings: Any) -> Callable[[Function], Function]:
    """A numba kernel, which runs without the GIL. A bad cache only costs time."""
    import numba
    from numba.extending import overload

    def compile_function(function: Function) -> Function:
        kernel = uncached = numba.njit(nogil=True, **settings)(function)
        if "inline" in settings:  # only other kernels call it, and it is cached as a part of them
            return cast(Function, uncached)
        with suppress(RuntimeError):  # both the installation and the home folder are read-only
            kernel = numba.njit(nogil=True, cache=True, **settings)(function)

        @wraps(function)
        def call(*arguments: Any) -> Any:
            nonlocal kernel
            try:
                return kernel(*arguments)
            except (OSError, EOFError, pickle.UnpicklingError):  # from the cache, before any work
                with suppress(OSError):
                    kernel.recompile()  # which empties the cache, for the next run to fill
                kernel = uncached
                return kernel(*arguments)

        # So that other kernels can call it too.
        overload(call, jit_options=cast(Any, settings), strict=False)(lambda *types: function)
        return cast(Function, call)

    return compile_function
