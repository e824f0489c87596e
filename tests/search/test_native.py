"""What `native` takes from numba beyond its documented API. A failure here means numba changed."""

import importlib
import importlib.metadata
import inspect

import numba
import pytest

from courtyard_widget import search

PRIVATE = {
    "numba.core.caching.FunctionCache": ["load_overload", "save_overload", "flush"],
    "numba.core.cgutils.alloca_once_value": [],
    "numba.core.cgutils.for_range": [],
    "numba.core.cgutils.raw_memcpy": [],
    "numba.core.codegen.JITCodeLibrary": ["_optimize_final_module", "_finalize_final_module"],
    "numba.core.compiler.Compiler": ["compile_extra"],
    "numba.core.typing.templates.AbstractTemplate": ["apply"],
    "numba.core.typing.templates.infer_global": [],
}


@pytest.mark.parametrize("path", PRIVATE)
def test_numba_still_has_the_private_names_that_we_use(path):
    module, _, name = path.rpartition(".")
    value = getattr(importlib.import_module(module), name)
    assert all(hasattr(value, method) for method in PRIVATE[path])


def test_numba_still_keeps_a_cache_where_we_replace_it_and_can_do_without_its_runtime():
    dispatcher = numba.njit(_nrt=False, no_cfunc_wrapper=True)(lambda: 1)
    assert dispatcher.compile(())() == 1
    assert list(inspect.signature(dispatcher._cache.load_overload).parameters) == [
        "sig",
        "target_context",
    ]


@pytest.mark.parametrize("untested", ["0.60.0", "0.69.0rc1", "1.0.0"])
def test_a_numba_that_was_not_tested_is_left_alone(untested, monkeypatch):
    assert search._has_tested_numba()
    monkeypatch.setattr(importlib.metadata, "version", lambda _: untested)
    with pytest.warns(UserWarning, match=f"slow.*{untested}"):
        assert not search._has_tested_numba()
