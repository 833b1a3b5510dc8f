// Seeded random numbers and noise. An int named rf_seed must be declared before this.

// A random number from 0 to 1, the same all over a unit cell.
float rf_random(vec2 place) {
    uvec2 cell = uvec2(ivec2(floor(place)));
    uint bits = cell.x * 0x9E3779B1u + cell.y * 0x85EBCA6Bu + uint(rf_seed) * 0xC2B2AE35u;
    bits = (bits ^ (bits >> 16)) * 0x45D9F3B5u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return float(int(bits >> 8)) / 16777216.0;
}

// Smooth noise from 0 to 1, with a bump about every unit.
float rf_noise(vec2 place) {
    vec2 cell = floor(place), share = smoothstep(0.0, 1.0, place - cell);
    float lower = mix(rf_random(cell), rf_random(cell + vec2(1.0, 0.0)), share.x);
    return mix(lower, mix(rf_random(cell + vec2(0.0, 1.0)), rf_random(cell + 1.0), share.x), share.y);
}

// Three sizes of noise together, from 0 to 1.
float rf_clouds(vec2 place) {
    mat2 finer = mat2(2.1, 1.4, -1.4, 2.1);
    return 0.58 * rf_noise(place) + 0.28 * rf_noise(finer * place) + 0.14 * rf_noise(finer * finer * place);
}
