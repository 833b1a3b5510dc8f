"""Floors: one bare draw call of textured quads, with nothing worked out for them."""

import arcade
import numpy as np
from arcade.gl import BufferDescription
from harness import HEIGHT, WIDTH, Rival

_VERTEX = """#version 330
in vec4 corner;
out vec2 uv;
void main() {
    gl_Position = vec4(corner.xy, 0.0, 1.0);
    uv = corner.zw;
}"""
_FRAGMENT = """#version 330
uniform sampler2D image;
in vec2 uv;
out vec4 color;
void main() { color = texture(image, uv); }"""
_CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


def quads(centers: np.ndarray, sizes: np.ndarray) -> Rival:
    places = centers[:, np.newaxis] + (_CORNERS - 0.5) * sizes[:, np.newaxis]
    vertices = np.concatenate([places * 2 / (WIDTH, HEIGHT) - 1, np.broadcast_to(_CORNERS, places.shape)], axis=2)
    indices = np.arange(len(centers))[:, np.newaxis] * 4 + (0, 1, 2, 2, 1, 3)
    ctx = arcade.get_window().ctx
    program = ctx.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
    image = ctx.texture((16, 16), data=bytes([200, 120, 60, 200]) * 256, filter=(ctx.NEAREST, ctx.NEAREST))
    geometry = ctx.geometry(
        [BufferDescription(ctx.buffer(data=vertices.astype("f4").tobytes()), "4f", ["corner"])],
        index_buffer=ctx.buffer(data=indices.astype("u4").tobytes()),
    )

    def draw() -> None:
        image.use(0)
        with ctx.enabled(ctx.BLEND):
            geometry.render(program)

    return Rival(draw=draw)
