"""What devices see of Zero Out."""
