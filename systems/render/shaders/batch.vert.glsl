// Places one corner of one piece of one item. Everything is a closed form of the tables and the time.

#include <tables>

#include "render/ramps"

uniform isampler2D pieces;
uniform mat3 to_clip;
uniform float time;  // seconds, modulo LOOP_SECONDS
uniform vec4 batch_color;

// xy: texels into the region. zw: past 1, the spare part of a speck's triangle
INTERPOLATED out vec4 v_place;
flat out vec4 v_region;  // its corner and size among the paints
flat out vec4 v_factor;  // rgb: multiplies the texel. a: opacity
flat out vec4 v_add;     // rgb: is added to it. a: how much it covers what is behind

#if OCCLUDED
INTERPOLATED out vec2 v_world;
flat out float v_depth;
#endif

const float TAU = 6.2831853;

// What every kind of item comes down to: a part of one frame of a paint, on a parallelogram.
struct Patch {
    vec4 part;    // corner and size within the frame
    float frame;
    vec2 center;  // in world pixels from the middle of the figure's box
    mat2 sides;
    vec4 color;
    vec3 add;
    float inset;  // how much of the frame is left out on every side
};

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x45D9F3B5u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return bits ^ (bits >> 16);
}

// Four numbers from 0 to 1.
vec4 random4(uint seed) {
    uint bits = scramble(seed);
    return vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) / 255.0;
}

mat2 upright(vec2 size) {
    return mat2(size.x, 0.0, 0.0, size.y);
}

// The column and row of a place in a grid. The half keeps the division off its ties.
vec2 grid_cell(float index, float columns) {
    float row = floor((index + 0.5) / columns);
    return vec2(index - row * columns, row);
}

// A paint that has been through a shader holds the present frame alone.
vec2 frame_corner(Patch it, Region region) {
    return region.corner + grid_cell(min(it.frame, region.frames - 1.0), region.columns) * region.size;
}

#include "render/passes"
#include "render/shards"

#if LISTED
#include "render/host_sprite"
#endif

void make_sprite(inout Patch it, Item item, Body body) {
    // The body's color spares a recolor. Out of sight, a remembered body keeps nothing of its effects.
    it.color.rgb = mix(body.color.rgb, it.color.rgb * body.color.rgb + item.recolored, body.sight) * body.light;
    it.color.a *= mix(1.0 - item.additive, item.strength, body.sight);
}

void place_corner(Patch it, vec2 center, vec2 corner) {
    vec3 middle = to_clip * vec3(center + it.center, 1.0);
    vec3 across = to_clip * vec3(it.sides[0], 0.0), up = to_clip * vec3(it.sides[1], 0.0);
    vec3 clip = middle + across * (corner.x - 0.5) + up * (corner.y - 0.5);

    // A patch that is clear or wholly out of view shrinks to a point, which costs nothing more.
    vec3 slack = abs(across) + abs(up);
    bool is_culled = it.color.a <= 0.0 || any(greaterThan(abs(middle.xy) - slack.xy, vec2(middle.z + slack.z)));
    gl_Position = is_culled ? vec4(0.0, 0.0, 0.0, 1.0) : vec4(clip.xy, 0.0, clip.z);
}

void main() {
    uint number = uint(gl_VertexID) >> 2;
    ivec4 entry = texelFetch(pieces, ivec2(number % ROWS_PER_LINE, number / ROWS_PER_LINE), 0);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
#if LISTED
    if (entry.w >= 0) {
        place_host_sprite(read_hostsprite(uint(entry.w)), corner.y > 0.0, corner.x > 0.0);
        return;
    }
#endif
    Item item = read_item(uint(entry.x));
    Body body = read_body(uint(item.body));
    Region region = read_region(uint(entry.y));
    uint piece = uint(entry.z), seed = uint(item.seed) * 0x9E3779B1u;
    body.color *= batch_color;
    // A whole number of cycles in the loop of time, so that its wrap cannot be seen.
    item.hz = roundEven(item.hz * LOOP_SECONDS) / LOOP_SECONDS;
    item.pulse_hz = roundEven(item.pulse_hz * LOOP_SECONDS) / LOOP_SECONDS;

    Patch it = Patch(
        vec4(vec2(0.0), region.size),
        item.frame + item.body_frame,
        mat2(body.axes) * (0.5 * region.size - region.origin) * region.texel,
        mat2(body.axes) * upright(region.size),
        vec4(item.own, item.opacity * body.color.a * body.presence),
        item.add * body.sight,
        0.0
    );

    // A shard or a particle is a speck: one triangle, which the fragment shader cuts down to a square,
    // because for things this small the triangles cost more than the pixels.
    bool is_speck = item.kind == PARTICLES || item.kind == SPARKS || (item.kind == SPRITE && body.scatter > 0.0);
    if (item.kind == SPRITE) {
        make_sprite(it, item, body);
        if (is_speck) {
            make_shard(it, body, region, float(entry.z), seed);
        }
    } else {
        make_pass(it, item, body, region, seed, piece);
    }

    vec2 center = body.center + (item.kind == DECAL ? body.ground : body.shift);
    corner *= is_speck ? 2.0 : 1.0;
    place_corner(it, center, corner);
#if OCCLUDED
    // A decal lies flat, so whatever stands hides it.
    v_world = center + it.center + it.sides * (corner - 0.5);
    v_depth = item.kind == DECAL ? 1e9 : body.center.y;
#endif
    v_place = vec4(it.part.xy + corner * it.part.zw, is_speck ? corner : vec2(0.0));
    v_region = vec4(frame_corner(it, region) + it.inset, region.size - 2.0 * it.inset);
    v_factor = it.color;
    v_add = vec4(it.add, 1.0 - item.additive);
}
