"""Usage: uv run benchmarks/balance.py [SEEDS]

The bot plays that many games (150). It fails unless all of them end, from 30 to 70% are won, each of its three
builds wins a fifth of its own, and a foe is in sight in 40% of turns.
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from rich.progress import track

from rampfire.game.rules.bot import BUILDS, Bot
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game

MOST_ACTIONS = 4000


class Played(NamedTuple):
    outcome: str
    depth: int
    turns: int
    turns_with_foes: int
    killer: str
    boons: list[str]
    potions: int
    healing_potions: int


def play(seed: int) -> Played:
    game, bot, with_foes = new_game(seed), Bot(), set()
    for _ in range(MOST_ACTIONS):
        if game.outcome != "playing":
            break
        with_foes |= {game.turns} if game.foes_in_sight() else set()
        take_turn(game, bot.choose(game))
    potions = Counter(it.key for it in game.pack for _ in range(it.count) if it.item.kind == "potion")
    counts = potions.total(), potions["healing"]
    return Played(game.outcome, game.level.depth, game.turns, len(with_foes), game.killer, game.boons, *counts)


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 150
    with ProcessPoolExecutor() as pool:
        games = list(track(pool.map(play, range(count)), "Playing", count, transient=True))
    won, died = ([it for it in games if it.outcome == outcome] for outcome in ("won", "died"))
    stalled = [seed for seed, it in enumerate(games) if it.outcome == "playing"]
    shares = {build: statistics.mean(it in won for it in games if it.boons[0] == build) for build in BUILDS}
    with_foes = sum(it.turns_with_foes for it in games) / sum(it.turns for it in games)
    print(f"Won {len(won)} of {count}, in a median of {statistics.median([it.turns for it in won] or [0])} turns.")
    print("By first spell:", ", ".join(f"{build} {share:.0%}" for build, share in shares.items()))
    print(f"Different sets of boons that won: {len({frozenset(it.boons) for it in won})}. Stalled: {stalled}")
    print(f"A foe is in sight in {with_foes:.0%} of turns.")
    print(f"Winners end with a median of {statistics.median([it.potions for it in won] or [0])} potions.")
    print(f"Of {len(died)} deaths, {sum(it.healing_potions > 0 for it in died)} held a healing potion.")
    print("Deaths by depth:", sorted(Counter(it.depth for it in died).items()))
    print("Killers:", Counter(it.killer for it in died).most_common(6))
    sys.exit(bool(stalled) or with_foes < 0.4 or not 0.3 <= len(won) / count <= 0.7 or min(shares.values()) < 0.2)


if __name__ == "__main__":
    main()
