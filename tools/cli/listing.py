"""`rampfire list`."""

import sys
from pathlib import Path

import click
from rich.columns import Columns
from rich.console import Console

from rampfire.components.errors import unknown_name
from rampfire.components.names import effects_by_name
from rampfire.systems.assets import Images
from rampfire.systems.easing import EASINGS
from rampfire.systems.ramps import Ramps
from rampfire.systems.transitions import kind_names
from rampfire.tools.catalog import cues_by_name, names_in
from rampfire.tools.cli import PATH


@click.command()
@click.argument("kind", metavar="effects|cues|transitions|easings|ramps|sprites")
@click.option("--load", type=PATH, multiple=True, metavar="EFFECTS.py", help="Also list this file's own.")
def command(kind: str, load: tuple[Path, ...]) -> None:
    """List the built-in names."""
    own = names_in(load).values()
    names = {
        "effects": sorted(effects_by_name(own)),
        "cues": sorted(cues_by_name(own)),
        "transitions": kind_names(),
        "easings": list(EASINGS),
        "ramps": Ramps().names(),
        "sprites": Images().names(),
    }
    if kind not in names:
        raise unknown_name("list", kind, names)
    if sys.stdout.isatty():
        Console().print(Columns(names[kind], padding=(0, 3), column_first=True))
    else:
        print("\n".join(names[kind]))
