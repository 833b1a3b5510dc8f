// The color of one of the plan's ramps at a gray level. The tables must be included before this.

uniform sampler2D ramps;

vec4 ramp_color(float ramp, int level) {
    Mix it = read_mix(uint(ramp));
    vec4 one = texelFetch(ramps, ivec2(level, it.rows.x), 0), other = texelFetch(ramps, ivec2(level, it.rows.y), 0);
    return mix(one, other, it.amount);
}
