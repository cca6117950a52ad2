"""The games. Rules are pure: nothing here uses the web, a database, a clock or chance."""

from referee.games.cards_were_dealt import CardsWereDealt
from referee.games.protocol import AnyGame
from referee.games.zero_out import ZeroOut

GAMES: dict[str, AnyGame] = {game.key: game for game in (ZeroOut(), CardsWereDealt())}
