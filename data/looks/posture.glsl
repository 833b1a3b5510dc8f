// Leaning and slumping. Pixel art moves in whole rows, and its face and its feet stay as they were drawn.

uniform float lean; // = 0.0
uniform float squash; // = 0.0
uniform float rock; // = 0.0
uniform float throb; // = 0.0
uniform float hz; // = 1.0

vec4 premultiplied(vec2 px) {
    vec4 texel = sprite(px);
    return vec4(texel.rgb * texel.a, texel.a);
}

// The sprite between the centers of its pixels.
vec4 blended(vec2 px) {
    vec2 low = px - 0.5, share = fract(low), right = vec2(1.0, 0.0);
    vec4 lower = mix(premultiplied(low), premultiplied(low + right), share.x);
    vec4 found = mix(lower, mix(premultiplied(low + right.yx), premultiplied(low + 1.0), share.x), share.y);
    return vec4(found.rgb / max(found.a, 1e-4), found.a);
}

vec4 look(vec2 px) {
    float swing = sin(6.2831853 * cycle(hz));
    vec2 bend = vec2(lean + rock * swing, squash + throb * swing) * entered * 16.0 * figure_unit;
    // A tiny figure has no row to spare.
    bend.y = max(size.x, size.y) < 11.0 ? 0.0 : min(bend.y, 0.5 * size.y);
    bend = is_smooth ? bend : floor(bend + 0.5);
    // The legs and the waist take all of it, so that the head moves as one.
    float waist = clamp((px.y + 0.5 * bend.y - 0.12 * size.y) / (0.3 * size.y), 0.0, 1.0);
    float slant = clamp(px.y / ((is_smooth ? 0.9 : 0.45) * (size.y - bend.y)), 0.0, 1.0);
    vec2 shift = bend * vec2(-slant, waist);
    return is_smooth ? blended(px + shift) : sprite(px + sign(shift) * floor(abs(shift) + 0.5));
}
