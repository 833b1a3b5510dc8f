"""`rampfire story`."""

from pathlib import Path
from typing import Annotated

import typer

from rampfire.components import RampfireError
from rampfire.systems.effects.names import effects_by_name
from rampfire.systems.story import check_story
from rampfire.systems.transitions import Transition
from rampfire.tools.catalog import names_in

app = typer.Typer(help="Work with story files.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    load: Annotated[
        list[Path] | None, typer.Option(metavar="NAMES.py", help="Run this file for its effects and transitions.")
    ] = None,
) -> None:
    """List every cue that could never show and every unknown name. It exits with 1 if there is any."""
    own = names_in(load or [])
    effects = list(effects_by_name(own.values()).values())
    transitions = {name: it for name, it in own.items() if isinstance(it, Transition)}
    is_clean = True
    for path in files:
        try:
            story = check_story(path, effects=effects, transitions=transitions)
            problems, count = list(map(str, story.problems)), len(story.lines)
        except RampfireError as error:
            problems, count = [str(error)], 0
        is_clean &= not problems
        print("\n".join(problems) or f"{path}: {count} line{'s' * (count != 1)}, no problems")
    raise typer.Exit(not is_clean)
