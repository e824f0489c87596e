"""The solver and compiled playouts: the only part of the package that imports numba."""
