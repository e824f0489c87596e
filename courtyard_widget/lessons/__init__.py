"""Lessons apart from Jupyter: what their comments ask for, and a learner's way through one."""
