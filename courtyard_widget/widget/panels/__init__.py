"""The parts of a `Table` that help the player, each with its commands and its strip of news."""
