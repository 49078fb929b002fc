"""The running score between two friends."""
