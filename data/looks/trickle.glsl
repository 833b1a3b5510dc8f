// Soaked dark, with bright beads running down.

uniform vec3 color; // = vec3(0.35, 0.7, 1.0)

vec4 look(vec2 px) {
    vec2 cell = floor(px / max(size.x, size.y) * 16.0);
    float random = rf_random(vec2(cell.x, 0.0)), behind = fract(cell.y / 18.0 + cycle(0.7) + 7.0 * random);
    float bead = random > 0.5 ? max(1.0 - 4.0 * behind, 0.0) : 0.0;
    vec4 texel = sprite(px);
    return vec4(mix(mix(texel.rgb, texel.rgb * color + 0.15 * color, 0.6), 0.55 + 0.55 * color, bead), texel.a);
}
