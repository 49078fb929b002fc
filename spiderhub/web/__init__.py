"""Pages and routes that draw on several apps."""
