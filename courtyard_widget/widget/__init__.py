"""The table: live in a notebook, and as a still picture."""
