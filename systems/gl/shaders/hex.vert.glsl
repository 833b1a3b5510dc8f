// Places one vertex of one hex of the hex wave, which lifts and turns the hexes that it passes.
// Lengths are in the window's units from the area's center, and the faces rest on z = 0.

uniform vec2 size;
uniform ivec2 lattice;  // columns and rows
uniform float radius_px;
uniform vec2 origin;  // 0 to 1 across the area
uniform float farthest;
uniform float progress;
uniform float flip_range;  // how deep the wave is, as a share of the way to the farthest hex
uniform float flip_easing[CURVE_STEPS + 1];
uniform float lift;  // in radii
uniform float swell;
uniform float whiten;

in vec3 in_corner;  // xy: on a grid of half a hex across and half a radius up. z: 1 front, -1 back
in vec3 in_normal;

out vec2 v_home;        // where this point lies when its face is flush
out vec2 v_within;      // from its hex's center, in radii
flat out vec4 v_light;  // what multiplies it, how white it is, how far the wave has it in hand, and 1 on a face
flat out float v_is_new;

const float PI = 3.14159265;
const float THICKNESS = 0.34;  // in radii
const vec3 TO_LIGHT = vec3(-0.36, 0.48, 0.8);

#if MENU
uniform vec2 oval;    // its half-axes, as shares of the area's
uniform float decay;  // the band's width, as a share of the oval
uniform float crests;
uniform float idle_phase;
uniform bool covers;

flat out vec2 v_idle;  // this hex's height on the idle wave, and a random number of its own
#endif

float eased(float time) {
    float place = time * float(CURVE_STEPS);
    int before = min(int(place), CURVE_STEPS - 1);
    return mix(flip_easing[before], flip_easing[before + 1], place - float(before));
}

// A turn in the plane of `away` and z, in which the near edge rises and falls over on the far side.
vec3 flipped(vec3 point, vec2 away, float angle) {
    float along = dot(point.xy, away);
    vec2 turned = vec2(along * cos(angle) + point.z * sin(angle), point.z * cos(angle) - along * sin(angle));
    return vec3(point.xy + (turned.x - along) * away, turned.y);
}

vec3 twisted(vec3 point, float angle) {
    return vec3(mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point.xy, point.z);
}

void main() {
    ivec2 cell = ivec2(gl_InstanceID % lattice.x, gl_InstanceID / lattice.x) - lattice / 2;
    vec2 grid = radius_px * vec2(0.8660254, 0.5), steps = vec2(2 * cell.x + (cell.y & 1), 3 * cell.y);
    vec2 center = steps * grid, offset = center - (origin - 0.5) * size;
    // The hex on the origin has no direction, and flips to the right.
    vec2 away = length(offset) < 1e-3 * radius_px ? vec2(1.0, 0.0) : normalize(offset);

    // The front runs from the origin to one range past the farthest hex, so each hex starts and ends at rest.
    float outward = length(offset) / farthest;
    float time = clamp((progress * (1.0 + flip_range) - outward) / flip_range, 0.0, 1.0);
    bool is_moving = time > 0.0 && time < 1.0;
    float turn = is_moving ? eased(time) : 0.0, crest = is_moving ? 0.5 - 0.5 * cos(2.0 * PI * time) : 0.0;
    float scale = 1.0 + swell * crest, height = lift * crest, white = whiten * crest;

#if MENU
    float angle = 2.0 * PI * turn, twist = 0.0;
    float random = fract(sin(dot(steps, vec2(0.731, 1.917))) * 437.5);
    float past_oval = (length(center / (0.5 * size * oval)) - 1.0) / decay + 0.2 * (random - 0.5);
    float kept = 1.0 - smoothstep(0.0, 1.0, past_oval);
    scale *= mix(1.0, kept, smoothstep(0.35, 1.0, time)) * (covers ? 1.0 : smoothstep(0.0, 0.4, time));
    float idle = pow(max(0.5 + 0.5 * sin(2.0 * PI * (outward * crests - idle_phase)), 1e-6), 3.0);
    height += 0.5 * idle;
    v_idle = vec2(idle, random);
#else
    // Half a turn mirrors a hexagon, which then fits its hole only after a twist of up to 30 degrees.
    float angle = PI * turn, twist = mod(PI / 6.0 - 2.0 * atan(away.y, away.x), PI / 3.0) - PI / 6.0;
#endif

    float half_thickness = 0.5 * THICKNESS * radius_px;
    vec3 corner = vec3(in_corner.xy * grid, in_corner.z * half_thickness);
    vec3 normal = twisted(flipped(in_normal, away, angle), twist * turn);
    vec3 moved = is_moving ? twisted(flipped(corner, away, angle), twist * turn) : corner;
    vec3 rest = vec3((steps + in_corner.xy) * grid, corner.z - half_thickness);
    vec3 place = rest + (moved * scale - corner) + vec3(0.0, 0.0, height * radius_px);

    float eye = 1.4 * max(size.x, size.y) + 2.0 * (lift + 2.0) * radius_px;
    float depth = 1.0 - place.z / eye;
    gl_Position = vec4(place.xy / (0.5 * size), -place.z / eye, depth);

    bool is_back = in_corner.z < 0.0;
    v_home = is_back && MENU == 0 ? center + twisted(flipped(corner, away, PI), twist).xy : rest.xy;
    v_is_new = float(time == 1.0 || (is_back && is_moving));
    v_within = corner.xy / radius_px;
    float facing = dot(normal, TO_LIGHT), gleam = pow(max(facing, 1e-3), 24.0) * crest;
    float light = 0.5 + 0.5 * max(facing, 0.0) / TO_LIGHT.z + 0.2 * crest;
    v_light = vec4(light, white + 0.25 * gleam, crest, abs(in_normal.z));
}
