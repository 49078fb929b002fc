"""An account's pages, and the changes that reach into every app: renaming, merging, deleting and exporting."""
