// One texel of the ramp texture: a blend of two ramps, each of which may be cycling.

#include <tables>

uniform sampler2D sources;  // a row's two ramps, side by side

out vec4 color;

vec4 cycled(int side, ivec3 cycle) {
    ivec2 place = ivec2(gl_FragCoord.xy);
    int along = place.x - cycle.x;
    if (along >= 0 && along < cycle.y) {
        place.x = cycle.x + (along + cycle.y - cycle.z) % cycle.y;
    }
    return texelFetch(sources, place + ivec2(256 * side, 0), 0);
}

void main() {
    Mix row = read_mix(uint(gl_FragCoord.y));
    color = mix(cycled(0, ivec3(row.cycle)), cycled(1, ivec3(row.other_cycle)), row.amount);
}
