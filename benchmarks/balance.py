"""Usage: uv run benchmarks/balance.py [SEEDS]

The bot plays that many games (200). It fails unless all of them end, and from 20 to 80% are won.
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from rich.progress import track

from rampfire.game.rules.bot import Bot
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game

MOST_ACTIONS = 6000


def play(seed: int) -> tuple[str, int, int, str]:
    game, bot = new_game(seed), Bot()
    for _ in range(MOST_ACTIONS):
        if game.outcome != "playing":
            break
        take_turn(game, bot.choose(game))
    return game.outcome, game.level.depth, game.turns, game.killer


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with ProcessPoolExecutor() as pool:
        games = list(track(pool.map(play, range(count)), "Playing", count, transient=True))
    won = [turns for outcome, _, turns, _ in games if outcome == "won"]
    stalled = [seed for seed, (outcome, *_) in enumerate(games) if outcome == "playing"]
    print(f"Won {len(won)} of {count}, in a median of {statistics.median(won or [0])} turns. Stalled: {stalled}")
    print("Deaths by depth:", sorted(Counter(depth for outcome, depth, *_ in games if outcome == "died").items()))
    print("Killers:", Counter(killer for *_, killer in games if killer).most_common(6))
    sys.exit(bool(stalled) or not 0.2 <= len(won) / count <= 0.8)


if __name__ == "__main__":
    main()
