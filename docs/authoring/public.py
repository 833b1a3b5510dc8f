"""What the reference covers. A module's public names are those in its `__all__`."""

MODULES = {
    "rampfire.components": "stage effects maps figures",
    "rampfire.components.looks": "looks",
    "rampfire.components.cues": "timeline spells",
    "rampfire.systems.stage": "stage your-game",
    "rampfire.systems.tilemap": "tiled",
    "rampfire.systems.comfort": "timeline",
    "rampfire.systems.transitions": "transitions",
    "rampfire.systems.director": "transitions",
    "rampfire.systems.easing": "transitions",
    "rampfire.systems.widgets": "widgets",
    "rampfire.systems.story": "widgets",
    "rampfire.systems.ramps": "ramps",
    "rampfire.systems.packs": "your-art",
    "rampfire.systems.assets": "your-art glyphs",
    "rampfire.systems.effects": "effects",
    "rampfire.systems.render": "spells",
    "rampfire.tools.testing": "testing",
    "rampfire.tools.display": "testing",
    "rampfire.tools.canvas": "testing",
}
"""Each public module, with the pages of the manual that teach it."""

HANDED_OUT = {
    "rampfire.systems.stage": [
        "rampfire.systems.timeline.timeline.Timeline",
        "rampfire.systems.timeline.bursts.Burst",
        "rampfire.systems.scene.clock.Clock",
        "rampfire.systems.scene.map_memory.MapMemory",
        "rampfire.systems.scene.stains.Stains",
    ],
}
"""Classes that a user is handed, as `stage.timeline` is, and so never imports or makes."""

TYPES = [
    "rampfire.components.body.Anchor",
    "rampfire.components.clips.FileSource",
    "rampfire.components.clips.FrameChoice",
    "rampfire.components.clips.ImageSource",
    "rampfire.components.cues.NumberKind",
    "rampfire.components.looks.builder.Pair",
    "rampfire.components.ramp.RampSource",
    "rampfire.components.ramp.StillRamp",
    "rampfire.components.tiles.Palette",
    "rampfire.systems.assets.picture.Pixels",
    "rampfire.systems.ramps.extract.Art",
    "rampfire.systems.shaders.stills.StillSource",
    "rampfire.systems.tilemap.grid.TileSize",
    "rampfire.systems.tilemap.tiled.level.Properties",
    "rampfire.systems.transitions.kinds.KindSource",
    "rampfire.systems.transitions.playback.OnDone",
    "rampfire.tools.testing.frames.Frame",
]
"""Aliases that appear in signatures. The reference explains them, but they are not for importing."""

INTERNAL = {
    "Checked": "field_checks",
    "Tracked": "field_checks least_numbers journal readers hand_out",
    "Record": "field_checks",
    "Sprite": "restarts",
    "TileMap": "check_shapes console",
    "TiledMap": "named_layers",
    "Look": "needs_figure holds_still leaves_trail is_quiet stage family decide decision_key calmed build",
    "Edge": "grown",
    "Element": "add",
    "Overlay": "item_kind",
    "Stage": "scene bursts",
    "Timeline": "bursts is_moved advance pose settle spot_of",
    "Clock": "after",
    "MapMemory": "sync",
    "Stains": "sync mark_of add",
    "Comfort": "for_looks shake_tiles burst_style transition bloom_strength ground_light_range body_light_range",
    "Transition": "given_options",
    "Playback": "replace advance call_back",
    "Widget": "animated",
    "Ramps": "redefinitions resolve light_of first_of",
    "Images": "redefinitions resolve_handle frames is_built_in is_still_named finer_drawing cached",
    "Picture": "source box figure_box origin from_image from_images",
    "EntityEffectSystem": "scene decide raise_failure",
    "RenderSystem": "draw_list world_point prepare",
    "Room": "furnish",
}
"""Members that only rampfire's own systems use, by the class that declares them. They may change in any release."""
