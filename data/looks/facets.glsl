// Slanting facets of ice, and a gleam that crosses them now and then.

uniform float strength; // = 1.0

vec4 look(vec2 px) {
    vec2 cell = floor(px / max(size.x, size.y) * 16.0);
    float slant = cell.x - cell.y + 32.0;
    float facet = mod(slant, 7.0) < 1.0 ? 0.55 : mod(slant, 7.0) < 3.0 ? 0.18 : 0.0;
    float gleam = step(abs(slant - 110.0 * cycle(0.5)), 2.0);
    vec4 texel = sprite(px);
    // The outline stays dark, or the shape would be lost on a light floor.
    float body = smoothstep(0.2, 0.4, texel.g);
    return vec4(mix(texel.rgb, vec3(0.95, 0.99, 1.0), strength * max(facet * body, 0.85 * gleam)), texel.a);
}
