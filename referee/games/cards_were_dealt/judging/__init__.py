"""Whether a move of The Cards We're Dealt is allowed, and what follows from it."""
