"""What `native` takes from numba beyond its documented API. A failure here means numba changed."""

import importlib
import inspect

import numba
import pytest

PRIVATE = {
    "numba.core.caching.FunctionCache": ["load_overload", "save_overload", "flush"],
    "numba.core.cgutils.alloca_once_value": [],
    "numba.core.cgutils.for_range": [],
    "numba.core.cgutils.raw_memcpy": [],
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
