"""Pages, the JSON API and the socket: thin skins on `referee.tables`."""
