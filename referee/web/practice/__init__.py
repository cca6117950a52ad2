"""Practice: its pages and its API."""
