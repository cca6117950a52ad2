"""What devices see of The Cards We're Dealt."""
