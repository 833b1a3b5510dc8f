// Fire and lightning on a figure; see edge.glsl. `px` counts from the middle of its box.

const int rf_seed = 0;
#include "gl/noise"

// Noise that rises through `cells` of its bumps in one loop, and so comes back to where it began.
float rising_noise(vec2 place, float phase, float cells) {
    place.y -= phase * cells;
    vec2 cell = floor(place), share = smoothstep(0.0, 1.0, place - cell);
    float lower = mod(cell.y, cells), upper = mod(cell.y + 1.0, cells);
    float left = mix(rf_random(vec2(cell.x, lower)), rf_random(vec2(cell.x, upper)), share.y);
    return mix(left, mix(rf_random(vec2(cell.x + 1.0, lower)), rf_random(vec2(cell.x + 1.0, upper)), share.y), share.x);
}

// A row of pointed tongues, one to each unit of x, that leap and sink. It is their height there, from 0 to 1.
float tongues(float x, float phase, float row) {
    float tongue = floor(x), across = abs(2.0 * fract(x) - 1.0);
    float leap = 0.5 + 0.5 * sin(TAU * (phase * 2.0 + rf_random(vec2(tongue, row)) + 0.37 * tongue));
    return mix(0.55, 1.0, leap) * mix(pow(1.0 - across, 0.9), 1.0, 0.18);
}

// Pixel art has five flat shades of heat, as the fire on the ground does.
vec4 hot(Edge it, float heat, float opacity) {
    float level = it.is_smooth ? clamp(heat, 0.0, 1.0) : min(floor(max(heat, 0.0) * 5.0), 4.0) / 4.0;
    return vec4(vec3(mix(0.42, 0.98, level)), opacity);
}

vec4 flames(Edge it, vec2 px) {
    float unit = unit_of(it), strength = it.radius / (6.0 * unit), up = px.y + 0.5 * it.box.y;
    float width = max(3.9 * pow(unit, 0.8), 2.6);
    // Everything sways, the more the higher it is.
    float sway = (rising_noise(px / vec2(1.5, 1.6) / width + 7.0, it.phase, 2.0) - 0.5) * width * 0.9;
    vec2 swayed = vec2(px.x + sway * clamp(up / (5.0 * unit), 0.2, 1.0), px.y);
    float lick = rising_noise(swayed / vec2(0.5, 0.95) / width + 40.0, it.phase, 4.0);

    // Behind the figure, fire rises from all of it that lies below. The nearer that is, the hotter.
    float reach = it.radius * tongues(swayed.x / width + 20.25, it.phase, 1.0) + 0.6, behind = -1.0;
    for (int tap = 0; tap < 6; tap++) {
        float risen = float(tap) / 6.0, away = field(it, vec2(mix(px.x, swayed.x, risen), px.y - risen * reach)).x;
        behind = max(behind, 1.0 - risen - away / (max(unit, 0.7) * (1.3 + 1.5 * lick) * (0.4 + 0.6 * strength)));
    }
    // A weak fire has not yet climbed to the top.
    behind -= 0.25 * (1.0 - lick) + max(up / it.box.y - 1.7 * strength + 0.3, 0.0) * 3.0;
    vec2 here = field(it, px);
    float behind_cover = coverage(it, behind * 2.5 * unit) * min(here.x, 1.0) * float(up > 0.0);

    // In front, it climbs the legs, and higher at the sides than under the face.
    float side = clamp(abs(px.x) / (0.5 * it.box.x), 0.0, 1.0);
    float height = it.box.y * strength * mix(0.48, 0.74, side * side) * tongues(swayed.x / width + 50.6, it.phase, 2.0);
    float front = 1.0 - up / (height + 0.01) + 0.45 * (lick - 0.5) - here.x / (2.6 * max(unit, 0.7));
    float front_cover = coverage(it, min(front * 3.0 * unit, up + 0.4 * unit * (1.0 - 2.0 * side * side)));

    // The roots of the front flames are a little darker than their hearts.
    float front_heat = 1.35 * front * (0.75 + 0.25 * smoothstep(0.0, 2.0 * unit, up));
    float opacity = max(front_cover * (it.is_smooth ? 0.92 : 1.0), behind_cover);
    return hot(it, max(front_heat * step(0.01, front_cover), 1.1 * behind * step(0.01, behind_cover)), opacity);
}

vec4 arcs(Edge it, vec2 px) {
    float unit = unit_of(it), frame = floor(it.phase * 8.0 + 0.5);
    vec2 oval = px / it.box;
    float turn = atan(oval.y, oval.x + 1e-5) / TAU + 0.5;
    // Three arcs, each over a stretch of the way round, jump to new places in every frame.
    float third = turn * 3.0 + rf_random(vec2(frame, 9.0)) * 3.0, arc = mod(floor(third), 3.0);
    float along = (fract(third) - 0.5) / (0.2 + 0.16 * rf_random(vec2(frame, arc)));

    // It zigzags between lying on the figure's edge and standing off it.
    float kinks = floor(mix(14.0, 26.0, smoothstep(0.6, 3.0, unit)) * 0.5) * 2.0, kink = floor(turn * kinks);
    vec2 ends = mod(kink + vec2(0.0, 1.0), kinks);
    vec2 offsets = 0.12 + mod(ends, 2.0) * 0.3 + 0.26 * vec2(rf_random(vec2(ends.x, frame)), rf_random(vec2(ends.y, frame)));
    float away = field(it, px).x, wanted = 0.6 + it.radius * mix(offsets.x, offsets.y, fract(turn * kinks));
    float thickness = max(0.42 * pow(unit, 0.7), 0.55) * sqrt(max(1.0 - pow(abs(along), 6.0), 0.0));
    // Deep in the figure the distance is 0 all over, so the line must keep off that.
    float off = away < 0.01 ? 1e3 : abs(away - wanted);
    float core = coverage(it, thickness - off), halo = coverage(it, thickness * 2.3 - off) * step(abs(along), 1.0);
    float glare = it.is_smooth ? 0.35 * exp(-off / unit) * max(1.0 - along * along, 0.0) : 0.0;
    return vec4(vec3(mix(0.45, 1.0, core)), max(halo, glare * clamp(it.radius - away, 0.0, 1.0)));
}
