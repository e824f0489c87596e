"""Compile the searches' kernels to the WebAssembly module that a browser runs.

Run it after any change in `engine/` or `search/`. It needs `wasm-ld`, from Debian's `lld`.

numba turns each kernel into LLVM's code, as it does for this machine. Each then gets a wrapper
that makes it a Python function, using only CPython's stable ABI, so the module outlasts a release
of Pyodide. `search/common/wasm.py` loads the result.
"""

import importlib
import os
import pkgutil
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import callconv, cgutils, config
from numba.core.registry import cpu_target

import courtyard_widget as cw
from courtyard_widget import search
from courtyard_widget._support.files import write_atomically
from courtyard_widget.search import solver
from courtyard_widget.search.common import kernels, native, wasm

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+mutable-globals,+sign-ext,+nontrapping-fptoint"
LINKER_FLAGS = "-shared", "--experimental-pic", "-Bsymbolic", "--import-memory", "--strip-all"

INT, LONG, DOUBLE, ADDRESS = ir.IntType(32), ir.IntType(64), ir.DoubleType(), cgutils.voidptr_t
PY_BUFFER = ir.ArrayType(ADDRESS, 11)
"""CPython's `Py_buffer`, whose first field is the address of the items."""
METH_VARARGS = 1


def use_every_kernel():
    """Make the calls from which the types of the kernels' arguments are learned."""
    solver.compile_solver()
    cw.bots.warm_up()
    cw.bots.play_out(cw.bots.greedy, cw.Game("coyote", 1))


def find_kernels():
    """List the functions that are marked `@kernel`, in a fixed order."""
    marked = kernels.kernel(find_kernels).__code__
    modules = pkgutil.walk_packages(search.__path__, f"{search.__name__}.")
    found = {
        value.__wrapped__
        for module in modules
        for value in vars(importlib.import_module(module.name)).values()
        if getattr(value, "__code__", None) is marked
    }
    return sorted(found, key=wasm.name_of)


def compile_kernels(scratch):
    """Compile each kernel afresh, since one that is read from disk has no LLVM code."""
    # Code that was optimised for this machine would assume its 64-bit addresses and its library.
    os.environ.update(NUMBA_CACHE_DIR=str(scratch), NUMBA_OPT="0")
    config.reload_config()
    with mock.patch.object(callconv.CPUCallConv, "build_excinfo_struct", _without_path):
        use_every_kernel()
    for function in find_kernels():
        if not hasattr(function, "dispatcher"):
            sys.exit(f"Nothing called {wasm.name_of(function)}. Add a call to use_every_kernel.")
        [compiled] = function.dispatcher.overloads.values()
        yield wasm.name_of(function), compiled


def _without_path(_convention, error, arguments, _place, _function):
    """Describe an error as numba does, but without a path on this machine."""
    return error, arguments


class Wrapper:
    """Writes `PyObject *wrapper(PyObject *raise_error, PyObject *arguments)` for one kernel."""

    def __init__(self, module, name, compiled):
        self.module, self.context = module, cpu_target.target_context
        self.function = ir.Function(module, ir.FunctionType(ADDRESS, [ADDRESS] * 2), f"call.{name}")
        self.builder = builder = ir.IRBuilder(self.function.append_basic_block())
        self.buffers, self.slots = [], []
        raise_error, given = self.function.args
        signature = compiled.signature

        parts = [self.plan_to_read(kind) for kind in signature.args]
        pattern = self.text("".join(code for code, _ in parts))
        is_read = self.call("PyArg_ParseTuple", INT, [given, pattern], self.slots)
        with builder.if_then(cgutils.is_null(builder, is_read)):
            builder.ret(ADDRESS(None))

        status, result = self.context.call_conv.call_function(
            builder,
            self.context.declare_function(module, compiled.fndesc),
            signature.return_type,
            signature.args,
            [load() for _, load in parts],
        )
        for buffer in self.buffers:
            self.call("PyBuffer_Release", ir.VoidType(), [builder.bitcast(buffer, ADDRESS)])
        with builder.if_then(status.is_error):
            error = builder.load(status.excinfoptr)
            pickled = [builder.extract_value(error, field) for field in (0, 1)]
            pattern = self.text("y#")
            builder.ret(
                self.call("PyObject_CallFunction", ADDRESS, [raise_error, pattern], pickled)
            )
        code, values = self.plan_to_return(signature.return_type, result)
        builder.ret(self.call("Py_BuildValue", ADDRESS, [self.text(code)], values))

    def plan_to_read(self, kind):
        """Give an argument's code for `PyArg_ParseTuple`, and a function that then loads it."""
        builder = self.builder
        if isinstance(kind, types.BaseTuple):
            codes, loads = zip(*map(self.plan_to_read, kind), strict=True)
            return (
                f"({''.join(codes)})",
                lambda: self.context.make_tuple(builder, kind, [load() for load in loads]),
            )
        if isinstance(kind, native.PointerType):
            self.buffers.append(slot := self.new_slot(PY_BUFFER))
            pointer = self.context.get_value_type(kind)
            return "y*", lambda: builder.load(builder.bitcast(slot, pointer.as_pointer()))
        if kind == types.boolean:
            slot = self.new_slot(INT)
            return "p", lambda: cgutils.is_not_null(builder, builder.load(slot))
        code, held_as = {types.int64: ("L", LONG), types.float64: ("d", DOUBLE)}[kind]
        slot = self.new_slot(held_as)
        return code, lambda: builder.load(slot)

    def plan_to_return(self, kind, value):
        """Give a result's code for `Py_BuildValue`, and the values that go with it."""
        kind = types.unliteral(kind)
        if isinstance(kind, types.BaseTuple):
            items = cgutils.unpack_tuple(self.builder, value, len(kind))
            codes, values = zip(*map(self.plan_to_return, kind, items), strict=True)
            return f"({''.join(codes)})", [each for some in values for each in some]
        if kind == types.none:
            return "", []
        if kind == types.boolean:
            return "N", [self.call("PyBool_FromLong", ADDRESS, [self.builder.zext(value, INT)])]
        return {types.int64: "L", types.float64: "d"}[kind], [value]

    def new_slot(self, kind):
        self.slots.append(cgutils.alloca_once(self.builder, kind))
        return self.slots[-1]

    def text(self, words):
        return self.context.insert_const_string(self.module, words)

    def call(self, name, result, fixed, further=None):
        """Call a function of CPython's. One that takes any number of arguments gets `further`."""
        kind = ir.FunctionType(result, [each.type for each in fixed], var_arg=further is not None)
        function = cgutils.get_or_insert_function(self.module, kind, name)
        return self.builder.call(function, [*fixed, *(further or [])])

    def export(self, name):
        """Write `PyObject *name(PyObject *raise_error)`, which gives the Python function."""
        fields = [self.text(name), self.function, INT(METH_VARARGS), ADDRESS(None)]
        method = cgutils.global_constant(
            self.module, f"method.{name}", ir.Constant.literal_struct(fields)
        )
        maker = ir.Function(self.module, ir.FunctionType(ADDRESS, [ADDRESS]), name)
        self.builder = ir.IRBuilder(maker.append_basic_block())
        arguments = [method.bitcast(ADDRESS), maker.args[0], ADDRESS(None)]
        self.builder.ret(self.call("PyCFunction_NewEx", ADDRESS, arguments))


def object_file(compiled_kernels):
    """Join the kernels and their wrappers, and optimise them for WebAssembly."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine("mvp", FEATURES, opt=3, reloc="pic", codemodel="default")

    def parsed(code):
        module = llvm.parse_assembly(code)
        module.triple, module.data_layout = TRIPLE, str(machine.target_data)
        return module

    wrappers = ir.Module()
    for name, compiled in compiled_kernels.items():
        Wrapper(wrappers, name, compiled).export(name)
    whole = parsed(str(wrappers))
    for compiled in compiled_kernels.values():
        whole.link_in(parsed(compiled.library.get_llvm_str()))
    for part in (*whole.functions, *whole.global_variables):
        if not part.is_declaration and part.name not in compiled_kernels:
            part.linkage = "internal"  # so that numba's own wrappers, which nothing calls, go
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(whole, passes)
    return machine.emit_object(whole)


def digest_section():
    """Make a custom section that says which source the module was built from."""
    name, digest = b"source", search.digest_of(search.KERNEL_FOLDERS).encode()
    content = bytes([len(name)]) + name + digest
    return bytes([0, len(content)]) + content


def main():
    if not (linker := shutil.which("wasm-ld")):
        sys.exit("This needs wasm-ld, which comes with lld: apt install lld, or brew install lld.")
    section = digest_section()
    with tempfile.TemporaryDirectory() as folder:
        unlinked, linked = Path(folder, "kernels.o"), Path(folder, "kernels.wasm")
        compiled_kernels = dict(compile_kernels(folder))
        unlinked.write_bytes(object_file(compiled_kernels))
        subprocess.run([linker, *LINKER_FLAGS, unlinked, "-o", linked], check=True)
        write_atomically(search.WASM_FILE, linked.read_bytes() + section)
    print(f"Wrote {len(compiled_kernels)} kernels to {search.WASM_FILE}.")


if __name__ == "__main__":
    main()
