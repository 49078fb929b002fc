"""What every app stands on: errors, ids, text, limits, locks, sweeps and process pools."""
