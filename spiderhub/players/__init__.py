"""What reaches into every app: merging, deleting, exporting and pruning players."""
