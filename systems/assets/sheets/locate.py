"""Finds the image that a sheet's description names. The name was written on another machine, and is often stale."""

from pathlib import Path, PureWindowsPath

from rampfire.components import RampfireError


def locate_image(description: Path, written: str | None, *fallbacks: str) -> Path:
    """Finds a sheet's image.

    It tries the path as written, if it is relative; then that name, and then each fallback, beside the description.
    """
    folder, named = description.parent, PureWindowsPath(written or "")
    places = [] if named.anchor else [folder / named.as_posix()]
    places += [folder / name for name in (named.name, *fallbacks) if name]
    try:
        for place in places:
            if place.is_file():
                return place
            # Windows and macOS ignore letter case, so files made there may disagree about it.
            for sibling in sorted(place.parent.iterdir()) if place.name and place.parent.is_dir() else ():
                if sibling.name.casefold() == place.name.casefold() and sibling.is_file():
                    return sibling
        if written and Path(written).is_file():
            return Path(written)
    except (OSError, ValueError) as error:
        raise RampfireError(f"{description}: cannot look for its image {written!r}: {error}") from None
    names = " or ".join(dict.fromkeys(name for name in (named.name, *fallbacks) if name))
    raise RampfireError(f"{description}: cannot find its image; put {names or 'it'} beside it")
