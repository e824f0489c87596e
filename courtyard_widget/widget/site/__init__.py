"""The package's part in the site, which runs in the visitor's browser. `cli/site/` builds it."""
