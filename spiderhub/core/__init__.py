"""What every app stands on: errors, ids, text, limits, locks, leases and process pools."""
