"""From text to the cards that it mentions. `referee.reader` is the way in."""
