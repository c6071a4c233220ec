"""Who the names in format 1 are, since it had no people."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from sevens_out.model.person import Person, is_stand_in, new_id
from sevens_out.rules.game import Game
from sevens_out.rules.names import name_key
from sevens_out.rules.player import Player
from sevens_out.storage.format_1 import OldGame, old_key


class Spellings:
    """Spellings that match now are one person, unless they sat at one table."""

    def __init__(self, games: list[OldGame]) -> None:
        apart = {
            frozenset(map(old_key, (one.name, other.name)))
            for old in games
            for one, other in _matching_pairs(old.game)
        }
        self._ids: dict[tuple[str, bool], str] = {}
        self._people: dict[str, Person] = {}
        spellings: dict[tuple[str, bool], dict[str, list[str]]] = defaultdict(dict)
        for old in games:
            levels, seated = old.levels(), {player.who for player in old.game.players}
            for who, name in enumerate(old.names):
                key, computer = old_key(name), who in old.computers
                if is_stand_in(name):
                    continue
                if (key, computer) not in self._ids:
                    alike = spellings[name_key(name), computer]
                    free = (
                        id
                        for id, keys in alike.items()
                        if not any(frozenset((key, k)) in apart for k in keys)
                    )
                    self._ids[key, computer] = id = next(free, None) or new_id()
                    alike.setdefault(id, []).append(key)
                id = self._ids[key, computer]
                person = self._people.setdefault(id, Person(id, name, computer=computer))
                if who in seated:  # the latest spelling and level are theirs
                    self._people[id] = person._replace(
                        name=name, level=levels.get(name, person.level)
                    )

    @property
    def people(self) -> list[Person]:
        return list(self._people.values())

    def id_of(self, name: str, computer: bool) -> str | None:
        return self._ids.get((old_key(name), computer))


def _matching_pairs(game: Game) -> Iterable[tuple[Player, Player]]:
    by_key = defaultdict(list)
    for player in game.players:
        by_key[name_key(player.name)].append(player)
    return (pair for players in by_key.values() for pair in combinations(players, 2))
