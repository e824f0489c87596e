"""The toolkit that the solver and the expert share."""
