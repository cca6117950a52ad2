"""Working a thing out once for a table, however many viewers ask. Callers mustn't change it."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar, cast

from referee.tables.fold import Fold

# It takes a table, then any hashable arguments by position.
Derivation = TypeVar("Derivation", bound=Callable[..., Any])


def per_version(derive: Derivation) -> Derivation:
    """Keep each result until the table's next entry."""
    return _kept(derive, attrgetter("derived"))


def across_moves(derive: Derivation) -> Derivation:
    """Keep each result until an entry that isn't a move. Moves change no name, seat or rule."""
    return _kept(derive, attrgetter("derived_across_moves"))


def _kept(derive: Derivation, results_of: Callable[[Fold], dict[object, Any]]) -> Derivation:
    @wraps(derive)
    def recall(table: Fold, *arguments: object) -> Any:
        results, key = results_of(table), (derive, arguments)
        if key not in results:
            results[key] = derive(table, *arguments)
        return results[key]

    return cast("Derivation", recall)
