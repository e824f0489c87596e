"""The table as a layout and as a picture. It needs no Jupyter."""
