"""Whether a move of Zero Out is allowed, and what follows from it."""
