"""The `rampfire` command. Modules that import arcade are imported late, once the display is chosen."""

import io
import sys
from importlib import import_module
from pathlib import Path

import click

from rampfire.components import RampfireError

PATH = click.Path(path_type=Path)
_MODULES = {name: name for name in ("play", "render", "transition", "studio", "ramp", "story")} | {"list": "listing"}


class _Commands(click.Group):
    """The subcommands. Each is `command` in a module of its own, which is imported only when it is asked for."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{_MODULES[cmd_name]}").command if cmd_name in _MODULES else None


def main() -> None:
    # A name that the terminal cannot spell must not end the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    commands = _Commands(
        help="Visual effects for tile roguelikes. With no command, it plays the sample game.",
        context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
    )
    try:
        # Windows' shells leave wildcards to the program, and click expands them only if it reads `sys.argv` itself.
        click.version_option(package_name="rampfire")(commands)(prog_name="rampfire")
    except RampfireError as error:
        sys.exit(f"rampfire: {error}")
    except OSError as error:
        sys.exit(f"rampfire: {error.filename}: {error.strerror}" if error.filename else f"rampfire: {error}")
