// Every tile wipe: each tile has a threshold, and switches when progress passes it.

uniform sampler2D rf_old;
uniform sampler2D rf_new;
uniform sampler2D rf_order;  // rows from the top
uniform float progress;
uniform float tile_px;
uniform vec2 rf_size;
uniform vec2 rf_pixels;

out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / rf_pixels;
    ivec2 tile = min(ivec2(vec2(uv.x, 1.0 - uv.y) * rf_size / tile_px), textureSize(rf_order, 0) - 1);
    color = texelFetch(rf_order, tile, 0).r < progress ? textureLod(rf_new, uv, 0.0) : textureLod(rf_old, uv, 0.0);
}
