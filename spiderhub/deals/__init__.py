"""Days, seeds and proving that a deal can be won."""
