"""The game's window, given each platform's events."""

import re

import pytest
from support import ROOT, python

from rampfire.game.app import App
from rampfire.game.ui.display import Display
from rampfire.tools.canvas import Canvas

# In the notation of typing_keys.py, with F:f for a press and its text in either order.
STROKES = {
    "letters among arrows": ("+UP -UP F:f -F +LEFT -LEFT I:i -I", "Up f Left i"),
    "one letter twice": ("F:f -F F:f -F", "f f"),
    "rolling from key to key": ("+UP F:f I:i -F F:f -UP -I -F", "Up f i f"),
    "shift": ("+LSHIFT SLASH:? -SLASH -LSHIFT F:f -F", "? f"),
    "holding": ("L:l . =l =l . =l -L .", "l l* l*"),
    "a tap just after a repeat": ("L:l . =l K:k . =k -K . -L .", "l l* k k* l*"),
    "shift during a hold": ("PERIOD:. +LSHIFT => . => F:f -F -PERIOD -LSHIFT .", ". .* f"),
    "numlock": ("NUM_8:8 =8 . =8 F:f -F -NUM_8 NUM_2:2 -NUM_2 KEY_2:2 -KEY_2", "Num8 Num8* f Num2 2"),
    "space": ("SPACE: F:f -SPACE -F", "Space f"),
    "a dead key": ("+APOSTROPHE -APOSTROPHE . E:é -E L:l . -L .", "é l l*"),
    "a dead key rolled into its letter": ("+APOSTROPHE E:é -APOSTROPHE -E . F:f -F", "é f"),
    "a shortcut that types nothing": ("+LCTRL +C -C -LCTRL L:l . -L .", "l l*"),
    "text with no key": ("=x . F:f -F", "f"),
}


@pytest.mark.parametrize("order", [r"+\1 =\2", r"=\2 +\1"], ids=["x11 and windows", "macos"])
def test_each_press_reaches_the_page_once(window, tmp_path, order):
    events = [re.sub(r"(\w+):(\S*)", order, strokes) for strokes, _ in STROKES.values()]
    done = python(ROOT / "tests" / "scripts" / "typing_keys.py", *events, cwd=tmp_path, PYTHONUTF8="1")
    assert not done.returncode, done.stderr
    assert dict(zip(STROKES, done.stdout.splitlines(), strict=True)) == {it: keys for it, (_, keys) in STROKES.items()}


def test_every_page_survives_a_window_with_no_area(window, tmp_path):
    done = python(ROOT / "tests" / "scripts" / "shrinking.py", cwd=tmp_path)
    pages = "StoryPage PlayPage BoonPage HelpPage PackPage PausePage TitlePage"
    assert done.stdout.splitlines() == [f"{pages} True"] * 4, done.stderr


@pytest.mark.parametrize("size", [(512, 0), (0, 300)])
def test_a_game_can_start_on_a_display_with_no_area(window, tmp_path, size):
    app = App(Display(size, target=Canvas(8, 8).framebuffer), tmp_path, 0)
    app.show_title()
    for key in ("Enter", "Escape", "Enter", "1", "m", "Space"):
        app.page.on_key(key)
        app.update(0.5)
        app.draw()
    app.run.stage.close()
    assert app.game.turns == 1
