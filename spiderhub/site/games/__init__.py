"""Starting a game, its table and its result, which draw on challenges, clubs and the boards."""
