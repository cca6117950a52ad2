"""A table is its log: how entries are decided, folded, shown and exported."""
