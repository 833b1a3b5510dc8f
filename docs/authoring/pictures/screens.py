"""Pictures of whole screens: transitions, widgets and the studio."""

from PIL import Image

from authoring.lessons import DOCS
from authoring.pictures.sheets import captioned, enlarged, grid, shot
from authoring.stand_ins import colored_frames
from rampfire.systems.shaders.source import DIRECTIONS
from rampfire.systems.transitions import Transition, kind_names


def transitions() -> Image.Image:
    """Each kind, part of the way from a day to a night."""
    import arcade

    from rampfire.systems.widgets import ImageWidget

    size, cells = (128, 72), []
    day, night = (colored_frames(name)[0] for name in ("story_day", "story_wolf"))
    for name in kind_names():
        if name.rpartition("_")[2] not in DIRECTIONS:
            # Sizes in pixels shrink with the picture.
            sizes = {key: max(it / 6, 2) for key, it in Transition(name).options.items() if key.endswith("_px")}
            widget = ImageWidget(arcade.LBWH(0, 0, *size), day, fit="cover", pixelated=True)
            widget.show(night, Transition(name, **sizes)).seek(0.42)
            cells.append(captioned(shot(widget, size, "black"), name))
    return grid(cells, 6)


def widgets() -> Image.Image:
    """An image widget, a hex menu and a sun meter, each in the middle of a change."""
    import arcade

    from rampfire.systems.widgets import HexMenu, ImageWidget, SunMeter

    wide, square = arcade.LBWH(0, 0, 256, 144), arcade.LBWH(0, 0, 144, 144)
    picture = ImageWidget(wide, "story_day", fit="cover", pixelated=True)
    picture.show("story_wolf", "page_curl").seek(0.4)
    menu = HexMenu(wide, ramp="sunset", radius_px=9, oval=(0.5, 0.6))
    menu.open()
    menu.update(2.4)
    sun = SunMeter(square, total=8, value=5, unlit=0.2)
    return grid([captioned(shot(it, (int(it.rect.width), 144)), type(it).__name__) for it in (picture, menu, sun)])


def studio() -> Image.Image:
    """The studio, on the example of an effect of one's own."""
    from rampfire.tools.canvas import Canvas
    from rampfire.tools.studio.recipe import Recipe
    from rampfire.tools.studio.view import StudioDisplay, StudioView

    canvas = Canvas(640, 360)
    recipe = Recipe(DOCS.parent / "examples" / "hexed.py", effects=["burning"])
    view = StudioView(StudioDisplay((640, 360), target=canvas.framebuffer), recipe)
    view.session.update(1)
    picture = Image.fromarray(canvas.capture(view.draw, "black"))
    view.session.close()
    return enlarged(picture, 2)
