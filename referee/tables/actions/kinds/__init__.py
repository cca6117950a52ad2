"""Each kind of action: its form, and how it is decided."""
