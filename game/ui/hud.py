"""All that lies over the level. It keeps to the edges, and leaves the middle to the fight."""

import math
from collections.abc import Callable

from rampfire.game.keys import Keys
from rampfire.game.rules.catalog import Spell
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import FRAGMENTS, Game
from rampfire.game.show.scene import Scene
from rampfire.game.ui import foes, vitals
from rampfire.game.ui.camera import Focus
from rampfire.game.ui.display import USUAL_WIDTH, Display
from rampfire.game.ui.inset import Inset
from rampfire.game.ui.lettering import LINE_DOTS, text_width, wrapped
from rampfire.game.ui.pen import FADED, GOLD, GREEN, INK, Box, Pen
from rampfire.game.ui.pictures import icon_texture
from rampfire.game.ui.tips import Tip
from rampfire.game.ui.toolbar import TOOLBAR_DOTS, Do, draw_toolbar
from rampfire.systems.widgets import Minimap, SunMeter

LOG_WIDTH, LOG_LINE_DOTS, DOTS_PER_LOG_LINE = 150, 10, 48
FOE_DOTS = 10
"""From the middle of a foe's tile to where it may be drawn."""
REFRESH_SECONDS = 0.15
WIDE_MAP, NARROW_MAP = (78, 48), (42, 34)


class Hud:
    def __init__(self, display: Display, scene: Scene, do: Do, click: Callable[[Spot], object]) -> None:
        """`do` is given a button's command, and `click` the tile of a foe that is clicked in the list."""
        self._display, self._scene, self._do, self._click = display, scene, do, click
        game, stage = scene.game, scene.stage
        self._sun = SunMeter(
            display.whole, icon_texture("ui_sun", None).image, total=FRAGMENTS, value=game.fragments, inner_radius=0.5,
            start_degrees=-180 / FRAGMENTS, unlit=0.33, pixelated=True, comfort=stage.comfort,
        )  # fmt: skip
        self._minimap = Minimap(display.whole, stage, scene.entities.get(game.hero), background="#100e1f")
        self._sun_inset, self._map_inset, self._until_refresh = Inset(self._sun), Inset(self._minimap), 0.0
        self._turns = game.turns

    @property
    def foes(self) -> list[Creature]:
        """The foes in sight, as of the last turn that has been shown."""
        return self._scene.readings.foes

    def update(self, delta_time: float) -> None:
        self._sun.value = self._scene.readings.fragments
        self._until_refresh -= math.inf if self._sun.busy else delta_time
        self._sun.update(delta_time)

    def lay_out(self, pen: Pen, keys: Keys, focus: Focus, aiming: Spell | None, aimed_at: Spot | None) -> Tip:
        """Returns what to say about the part that is pointed at."""
        scene, display, game = self._scene, self._display, self._scene.game
        self._lay_out_log(pen, focus)
        tip = vitals.draw_vitals(pen, scene) + draw_toolbar(pen, game, keys, aiming, self._do)
        pen.put(self._sun_inset.texture(*vitals.SUN_BOX[2:]), *vitals.SUN_BOX[:2])
        if self._turns != game.turns:
            # Not in the frame that takes a turn, which has the most to do already.
            self._turns, self._until_refresh = game.turns, REFRESH_SECONDS / 3

        x, y, width, height = self._map_box()
        pen.frame(box := (x - 3, y - 3, width + 6, height + 6), "ui_plate")
        pen.put(self._map_inset.texture(width, height), x, y)
        pen.hotspot(box, lambda: self._do("map"))
        place = f"Floor {game.level.depth}" if game.level.depth else "The Vale"
        pen.text(x + width // 2, y + height + 2, place, GOLD, "center", outlined=True)
        if pen.is_over(box):
            goal = "Find the way down." if game.level.stairs else "Slay the wolf."
            tip = [(game.level.floor.name, GOLD), ("Find its fragment." if game.level.fragment else goal, INK)]
        if (share := scene.readings.boss_share) is not None:
            foes.draw_boss_bar(pen, share, vitals.RIGHT + 8, x - 11)
        rows = range(y + height + 14, display.height - 22)
        return tip + foes.draw_foes(pen, game, self.foes, rows, aimed_at, self._click)

    def refresh_widgets(self) -> None:
        """Call it before each drawing. A minimap that was drawn in every frame would be most of the HUD's cost."""
        if self._until_refresh > 0 and not self._map_inset.is_blank:
            return
        self._until_refresh = REFRESH_SECONDS
        # It has one color for all creatures, and townsfolk should not look like a threat.
        self._minimap.creatures = "#ff5848" if self.foes else "#88e878"
        self._sun_inset.refresh()
        self._map_inset.refresh()

    def _map_box(self) -> Box:
        width, height = WIDE_MAP if self._display.width >= USUAL_WIDTH else NARROW_MAP
        return self._display.width - width - 5, 5, width, height

    def _lay_out_log(self, pen: Pen, focus: Focus) -> None:
        """Lay out the log. Its older lines give way to a foe that they would hide."""
        places = [foes.place_of(self._display, it, focus) for it in self.foes]
        news, y = self._scene.news(), self._display.height - TOOLBAR_DOTS - 4
        room = max(self._display.height // DOTS_PER_LOG_LINE - 1, 2)
        for age, words in enumerate(reversed(news)):
            lines = wrapped(words, LOG_WIDTH)
            top, right = y - len(lines) * LOG_LINE_DOTS, max(map(text_width, lines))
            hides = any(at[0] - FOE_DOTS < right and top - FOE_DOTS < at[1] < y + FOE_DOTS for at in places)
            if ((room := room - len(lines)) < 0 or hides) and age:
                break
            for line in reversed(lines):
                pen.text(3, y := y - LOG_LINE_DOTS, line, FADED if age else INK, outlined=True)


def draw_prompt(pen: Pen, prompt: str) -> None:
    """Draw a prompt in the corner over the buttons, where it hides no foe."""
    lines = prompt.splitlines()
    width, height = max(map(text_width, lines)) + 9, len(lines) * LINE_DOTS + 5
    x, y = pen.display.width - width - 2, pen.display.height - height - 21
    pen.frame((x, y, width, height), "ui_tip")
    for number, line in enumerate(lines):
        pen.text(x + 5, y + 2 + number * LINE_DOTS, line, FADED if number else GOLD)


def draw_landmarks(pen: Pen, game: Game, dots_of: Callable[[Spot], tuple[int, int]]) -> None:
    """Labels for the map, whose sprites are too small to find."""
    level = game.level
    chests = [("Chest", it.spot, INK) for it in level.containers if it.kind == "chest" and it.was_seen and it.stacks]
    goals = [("Way down", level.stairs, GOLD), ("Fragment", level.fragment, GOLD), ("You", game.hero.spot, GREEN)]
    for label, spot, color in [*chests, *goals]:
        if spot and level.explored[spot.cell]:
            x, y = dots_of(spot)
            pen.box((x, y - 8, 1, 5), color)
            pen.text(x, y - 18, label, color, "center", outlined=True)
