"""Exit statuses."""

BOT_FAULT, BAD_INPUT, INTERRUPTED = 1, 2, 130
