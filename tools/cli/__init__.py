"""The `rampfire` command. Modules that import arcade are imported late, once the display is chosen."""

import io
import sys

import typer

from rampfire.components import RampfireError
from rampfire.tools.cli import ramp, story
from rampfire.tools.cli.listing import list_names
from rampfire.tools.cli.play import play
from rampfire.tools.cli.render import render
from rampfire.tools.cli.studio import studio
from rampfire.tools.cli.transition import transition

app = typer.Typer(
    help="Visual effects for tile roguelikes. With no command, it plays the sample game.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play)
app.command()(render)
app.command()(transition)
app.command()(studio)
app.add_typer(ramp.app, name="ramp")
app.add_typer(story.app, name="story")
app.command("list")(list_names)


def main() -> None:
    # A name that the terminal cannot spell must not end the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    try:
        app(arguments, prog_name="rampfire")
    except RampfireError as error:
        sys.exit(f"rampfire: {error}")
