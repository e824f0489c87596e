"""Compiling kernels: the only file that imports numba, private names and all."""

import inspect
import operator
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from llvmlite.binding import Linkage
from numba import types
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import NativeValue, lower_builtin, models, register_jitable, type_callable

from .. import digest_of
from . import kernels

# Compiled code allocates nothing (Python owns all memory) and never divides by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_notices = ["Compiling the search. This takes ten or fifteen seconds, the first time only."]
_PATIENCE = 60  # seconds to wait for another process, which may have been suspended
_helpers = set()
_PRIMITIVES = set(filter(inspect.isfunction, vars(kernels).values()))


def compile_kernel(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """Compile a function for the types of these arguments, or read it from disk."""
    reached = _reached_from(function, {function})
    for helper in reached - _helpers:
        _helpers.add(register_jitable(pipeline_class=_HelperCompiler, **_OPTIONS)(helper))
    # numba's cache notices changes to the kernel's own file only. Naming the cached code after all
    # that it is made from keeps it from ever running old rules.
    folders = {Path(inspect.getfile(part)).parent for part in (kernels, *reached)}
    function.__qualname__ = f"{function.__name__}_{digest_of(folders)}"
    dispatcher = numba.njit(nogil=True, pipeline_class=_KernelCompiler, **_OPTIONS)(function)
    function.dispatcher = dispatcher  # which keeps the machine code alive
    with ExitStack() as until_saved:
        with suppress(RuntimeError):  # no folder to keep it in is writable
            dispatcher._cache = _Cache(function, until_saved)
        return dispatcher.compile(tuple(map(_type_of, arguments)))


def _reached_from(function, found):
    """Add the Python functions that this one names, as `name` or `module.name`, and theirs."""
    names, scope = function.__code__.co_names, function.__globals__
    scopes = [scope, *(vars(scope[name]) for name in names if inspect.ismodule(scope.get(name)))]
    for value in (scope.get(name) for scope in scopes for name in names):
        if inspect.isfunction(value) and value not in found | _PRIMITIVES:
            found |= _reached_from(value, found | {value})
    return found


def _type_of(value):
    if isinstance(value, tuple):
        return types.BaseTuple.from_types([_type_of(item) for item in value], type(value))
    if isinstance(value, memoryview):
        return PointerType(numba.from_dtype(np.dtype(value.format)))
    return numba.typeof(value)


class _KernelCompiler(Compiler):
    """Optimises a kernel and all that it calls as one program."""

    def compile_extra(self, function):
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _KernelLibrary(JITCodeLibrary):
    def _optimize_final_module(self):
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal  # so LLVM may change how a helper is called
        super()._optimize_final_module()


class _HelperCompiler(Compiler):
    """Compiles a function that only kernels call, as far as LLVM's code and no further.

    numba would optimise each one and make machine code of it, with all that it calls, and do so
    again for each of its callers. That was half of the wait.
    """

    def compile_extra(self, function):
        context = self.state.targetctx
        self.state.library = _HelperLibrary(context.codegen(), function.__name__)
        self.state.flags.no_compile = True
        compiled = super().compile_extra(function)
        key = [].copy  # numba finds a callee by its entry point, which must be a new built-in
        context.insert_user_function(key, compiled.fndesc, [compiled.library])
        return compiled._replace(entry_point=key)


class _HelperLibrary(JITCodeLibrary):
    def _optimize_final_module(self):
        pass

    def _finalize_final_module(self):
        self._finalized = True


class _Cache(FunctionCache):
    """A cache only saves time, so a damaged file or a full disk costs only a compilation."""

    def __init__(self, function, until_saved):
        super().__init__(function)
        self._lock_name, self._until_saved = f"{function.__name__}.lock", until_saved

    def load_overload(self, signature, context):
        if compiled := self._read(signature, context):
            return compiled
        if _notices and threading.current_thread() is threading.main_thread():
            in_notebook = "ipykernel" in sys.modules  # where stderr is red, as if it had failed
            print(_notices.pop(), file=sys.stdout if in_notebook else sys.stderr, flush=True)
        from filelock import FileLock  # slow to import

        # If another process is compiling the same, its work will do for both.
        with suppress(OSError, NotImplementedError):
            lock = FileLock(Path(self.cache_path, self._lock_name), timeout=_PATIENCE)
            self._until_saved.enter_context(lock)
        return self._read(signature, context)

    def _read(self, signature, context):
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()

    def save_overload(self, signature, compiled):
        with suppress(Exception):
            super().save_overload(signature, compiled)


class PointerType(types.Type):
    """Unlike an array, it has no reference count and no test of an index, and fits a register.

    Reading one gives an int64 or a float64, so a function compiles once and nothing turns unsigned.
    """

    def __init__(self, dtype):
        self.dtype = dtype
        self.wide = types.float64 if isinstance(dtype, types.Float) else types.int64
        super().__init__(f"Pointer[{dtype}]")


numba.extending.register_model(PointerType)(models.PointerModel)


@numba.extending.unbox(PointerType)
def _unbox(kind, view, c):
    buffer_type = types.MemoryView(kind.dtype, 1, "C")
    buffer = c.unbox(buffer_type, view)
    address = c.context.make_array(buffer_type)(c.context, c.builder, buffer.value).data
    return NativeValue(address, buffer.is_error, buffer.cleanup)


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _Indexing(AbstractTemplate):
    def generic(self, args, _):
        items, index, *value = args
        if not isinstance(items, PointerType):
            return None
        if isinstance(index, types.SliceType):
            return items(items, types.slice2_type)
        return (types.none if value else items.wide)(items, types.int64, *value)


@lower_builtin(operator.getitem, PointerType, types.SliceType)
def _offset(context, builder, call, args):
    return builder.gep(args[0], [context.make_helper(builder, call.args[1], args[1]).start])


@lower_builtin(operator.getitem, PointerType, types.int64)
def _read(context, builder, call, args):
    item = builder.load(builder.gep(args[0], [args[1]]))
    return context.cast(builder, item, call.args[0].dtype, call.return_type)


@lower_builtin(operator.setitem, PointerType, types.int64, types.Any)
def _write(context, builder, call, args):
    item = context.cast(builder, args[2], call.args[2], call.args[0].dtype)
    builder.store(item, builder.gep(args[0], [args[1]]))


def _compiles(function, result):
    """Have calls of a function give this type, and compile to what the decorated one builds."""

    def typer(*_):
        return result

    typer.pysig = inspect.signature(function)
    type_callable(function)(lambda _: typer)
    return lower_builtin(function, types.VarArg(types.Any))


_compiles(kernels.wrapped, types.int64)(lambda _, builder, __, args: args[0])
_compiles(kernels.count_cards, types.int64)(lambda _, builder, __, args: builder.ctpop(args[0]))


@_compiles(kernels.as_words, PointerType(types.int64))
def _as_words(context, builder, call, args):
    return builder.bitcast(args[0], ir.IntType(64).as_pointer())


@_compiles(kernels.copy_bytes, types.none)
def _copy_bytes(context, builder, call, args):
    cgutils.raw_memcpy(builder, *args, itemsize=1)


@_compiles(kernels.score_rows, types.int64)
def _score_rows(context, builder, call, args):
    """One vector addition for each row, which LLVM does not find by itself."""
    vector, wide = (ir.VectorType(ir.IntType(bits), kernels.LANES) for bits in (16, 32))
    table = builder.bitcast(args[0], vector.as_pointer())
    group, total = (cgutils.alloca_once_value(builder, kind(None)) for kind in (vector, wide))
    with cgutils.for_range(builder, args[2]) as loop:
        row, sums = builder.load(builder.gep(args[1], [loop.index])), builder.load(group)
        is_end = builder.icmp_signed("==", row, row.type(kernels.END_OF_GROUP))
        with builder.if_else(is_end, likely=False) as (at_end, within):
            with within:
                lanes = builder.load(builder.gep(table, [row]), align=2)
                builder.store(builder.add(sums, lanes), group)
            with at_end:
                less = builder.ashr(sums, vector(kernels.DISCOUNT.bit_length() - 1))
                lanes = builder.select(builder.icmp_signed(">", sums, less), sums, less)
                builder.store(builder.add(builder.load(total), builder.sext(lanes, wide)), total)
                builder.store(vector(None), group)
    signed = builder.mul(builder.load(total), wide([1, -1] * (kernels.LANES // 2)))
    add_lanes = cgutils.get_or_insert_function(
        builder.module,
        ir.FunctionType(wide.element, [wide]),
        f"llvm.vector.reduce.add.v{wide.count}i32",
    )
    return builder.sext(builder.call(add_lanes, [signed]), ir.IntType(64))


@_compiles(kernels.add_scaled, types.none)
def _add_scaled(context, builder, call, args):
    vector = ir.VectorType(ir.FloatType(), kernels.LANES)
    target, source = (builder.bitcast(arg, vector.as_pointer()) for arg in args[:2])
    scale = context.cast(builder, args[2], call.args[2], types.float32)
    first = builder.insert_element(vector(None), scale, cgutils.int32_t(0))
    scales = builder.shuffle_vector(
        first, first, ir.VectorType(cgutils.int32_t, vector.count)(None)
    )
    change = builder.fmul(scales, builder.load(source, align=4))
    builder.store(builder.fadd(builder.load(target, align=4), change), target, align=4)
