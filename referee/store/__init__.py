"""The database: append-only logs in SQLite or PostgreSQL. It knows nothing of games."""
