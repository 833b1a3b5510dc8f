"""`rampfire story`."""

import sys
from pathlib import Path

import click

from rampfire.components import RampfireError
from rampfire.components.names import effects_by_name
from rampfire.systems.story import check_story
from rampfire.systems.transitions import Transition
from rampfire.tools.catalog import names_in
from rampfire.tools.cli import PATH

command = click.Group(help="Work with story files.")


@command.command()
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
@click.option("--load", type=PATH, multiple=True, metavar="NAMES.py", help="Run it for its effects and transitions.")
@click.option("--image", multiple=True, metavar="NAME", help="A picture that your game supplies by name.")
def check(files: tuple[Path, ...], load: tuple[Path, ...], image: tuple[str, ...]) -> None:
    """List every cue that could never show and every unknown name. It exits with 1 if there is any."""
    own = names_in(load)
    effects = list(effects_by_name(own.values()).values())
    transitions = {name: it for name, it in own.items() if isinstance(it, Transition)}
    is_clean = True
    for path in files:
        try:
            story = check_story(path, effects=effects, transitions=transitions, images=image)
            problems, count = list(map(str, story.problems)), len(story.lines)
        except RampfireError as error:
            problems, count = [str(error)], 0
        is_clean &= not problems
        print("\n".join(problems) or f"{path}: {count} line{'s' * (count != 1)}, no problems")
    sys.exit(int(not is_clean))
