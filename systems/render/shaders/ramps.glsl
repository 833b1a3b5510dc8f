// The color of one of the plan's ramps at a gray level. The tables must be included before this.

uniform sampler2D ramps;

vec4 ramp_color(float ramp, int level) {
    Mix it = read_mix(uint(ramp));
    vec4 one = texelFetch(ramps, ivec2(level, it.rows.x), 0), other = texelFetch(ramps, ivec2(level, it.rows.y), 0);
    return mix(one, other, it.amount);
}

// The level is (299 R + 587 G + 114 B + 500) / 1000 of the bytes, which for a gray is the gray itself.
vec4 look_up(float ramp, vec3 rgb) {
    ivec3 weighted = ivec3(round(rgb * 255.0)) * ivec3(299, 587, 114);
    return ramp_color(ramp, (weighted.r + weighted.g + weighted.b + 500) / 1000);
}
