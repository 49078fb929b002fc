"""What the routes of every app share: reading and writing JSON, tokens, cursors, and the OpenAPI description."""
