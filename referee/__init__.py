"""Referee: a companion for card games played with real cards."""
