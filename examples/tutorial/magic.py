from dataclasses import dataclass

from rampfire.components import Effect, Light, Sprite, cues, looks


@dataclass
class Doomed(Effect):
    color: str = "#c060ff"

    def describe(self):
        return [
            looks.Tint(self.color, amount=0.2),
            looks.Glow(self.color, radius=3),
            looks.Emitter(image="sparkle", color="#f0d8ff", count=5, size_px=(5, 2), area=(1.3, 0.8)),
            looks.Icon("icon_skull", color="#f0d8ff"),
            looks.Light(self.color, tiles=3),
        ]


@dataclass(frozen=True)
class Starfall(cues.Cue):
    at: cues.Spot

    def describe(self):
        x, y = self.at
        star = Sprite("orb", ramp="frostfire", scale=1.5)
        return [
            cues.Show(star, (x - 2, y - 4), [self.at], effects=Light("#a0d0ff", tiles=4)),
            cues.Blast(self.at, radius=1, ramp="frostfire"),
            cues.Shake(0.1),
            cues.Stain(self.at, "scorch", radius=0.8),
        ]
