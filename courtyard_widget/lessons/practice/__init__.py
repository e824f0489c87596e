"""Practice: one question after another, at the learner's level, judged by the coach."""
