// The picture coarsens into blocks, which change and grow fine again.

uniform float block_px; // = 48.0

vec4 transition(vec2 uv) {
    float coarse = 1.0 - abs(2.0 * progress - 1.0);
    // In a few clear steps: a size that changed every frame would shimmer.
    float side = floor(pow(max(block_px, 1.0), floor(coarse * 6.0 + 0.9) / 6.0) + 0.5);
    vec2 block = floor((uv - 0.5) * rf_size / side);
    vec2 from = side > 1.0 ? (block + 0.5) * side / rf_size + 0.5 : uv;
    return mix(getFromColor(from), getToColor(from), smoothstep(0.3, 0.7, progress));
}
