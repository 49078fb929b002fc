#!/usr/bin/env python
"""The `spiderhub` command, for a clone."""

from spiderhub.cli import main

if __name__ == "__main__":
    main()
