// Weathered stone: speckles, and cracks whose lower lips catch the light.

bool is_crack(vec2 cell) {
    return mod(cell.y + floor(0.6 * cell.x + 3.5 * rf_noise(cell * vec2(0.45, 0.15))), 8.0) < 1.0;
}

vec4 look(vec2 px) {
    vec2 cell = floor(px / max(size.x, size.y) * 16.0);
    float light = is_crack(cell) ? 0.45 : is_crack(cell + vec2(0.0, 1.0)) ? 1.2 : 0.92 + 0.14 * rf_random(cell);
    return sprite(px) * vec4(vec3(light), 1.0);
}
