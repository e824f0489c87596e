"""Bare pointers into numpy arrays, for compiled code.

The engine only ever indexes its buffer, so compiled code hands it a pointer. Unlike an array, a
pointer needs no reference count and no test for a negative index, and fits in a register. Reading
one always gives an int64 (or a float64), so each function compiles once and nothing turns unsigned.

Nothing checks bounds, and a pointer does not keep its array alive: take pointers only to a kernel's
own arguments.
"""

import operator
from typing import TYPE_CHECKING, Any, Protocol

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin, models, register_model


class Pointer(Protocol):
    """`pointer[i]` reads or writes an item, and `pointer + n` points `n` items further on."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...
    def __add__(self, items: int, /) -> "Pointer": ...


if TYPE_CHECKING:

    def pointer(array: Any) -> Pointer:
        """Point at the first item of a C-contiguous array."""

    def as_words(items: Pointer) -> Pointer:
        """The same memory as 64-bit integers."""

    def copy_bytes(target: Pointer, source: Pointer, count: int) -> None:
        """Copy between two stretches of memory that do not overlap."""

else:

    class PointerType(types.Type):
        def __init__(self, dtype):
            self.dtype = dtype
            self.wide = types.float64 if isinstance(dtype, types.Float) else types.int64
            super().__init__(f"Pointer[{dtype}]")

    register_model(PointerType)(models.PointerModel)

    def _operator(operation, result):
        """Type an operator on a pointer and an integer, and lower it to the decorated function."""

        @infer_global(operation)
        class Template(AbstractTemplate):
            def generic(self, args, _):
                if isinstance(args[0], PointerType) and isinstance(args[1], types.Integer):
                    return signature(result(args[0]), args[0], types.int64, *args[2:])

        value = [types.Any] if operation is operator.setitem else []
        return lower_builtin(operation, PointerType, types.int64, *value)

    @_operator(operator.add, lambda kind: kind)
    def _offset(context, builder, call, args):
        return builder.gep(args[0], [args[1]])

    @_operator(operator.getitem, lambda kind: kind.wide)
    def _read(context, builder, call, args):
        item = builder.load(_offset(context, builder, call, args))
        return context.cast(builder, item, call.args[0].dtype, call.return_type)

    @_operator(operator.setitem, lambda kind: types.none)
    def _write(context, builder, call, args):
        item = context.cast(builder, args[2], call.args[2], call.args[0].dtype)
        builder.store(item, _offset(context, builder, call, args))
        return context.get_dummy_value()

    @intrinsic
    def pointer(_, array):
        def lower(context, builder, call, args):
            return context.make_array(array)(context, builder, args[0]).data

        return (PointerType(array.dtype)(array), lower) if array.layout == "C" else None

    @intrinsic
    def as_words(_, items):
        def lower(context, builder, call, args):
            return builder.bitcast(args[0], ir.IntType(64).as_pointer())

        return PointerType(types.int64)(items), lower

    @intrinsic
    def copy_bytes(_, target, source, count):
        def lower(context, builder, call, args):
            kinds = [value.type for value in args]
            memcpy = builder.module.declare_intrinsic("llvm.memcpy", kinds)
            builder.call(memcpy, [*args, ir.IntType(1)(0)])
            return context.get_dummy_value()

        return types.none(target, source, types.int64), lower
