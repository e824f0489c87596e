"""How the weights are made: `python -m training --help`."""
