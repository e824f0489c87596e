"""Help for a player. Importing any of it loads neither numba nor numpy; using some of it does."""
