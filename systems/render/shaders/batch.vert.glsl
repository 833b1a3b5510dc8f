// Places one corner of one piece of one item. Everything is a closed form of the tables and the time.

uniform sampler2D paints;
uniform sampler2D ramps;
uniform sampler2D regions;
uniform sampler2D bodies;
uniform sampler2D items;
uniform isampler2D pieces;
uniform mat3 to_clip;
uniform float time;  // seconds, modulo LOOP_SECONDS
uniform vec4 batch_color;

out vec4 v_place;        // xy: texels into the region. zw: past 1, the spare part of a speck's triangle
flat out vec4 v_region;  // its corner and size among the paints
flat out vec4 v_factor;  // rgb: multiplies the texel. a: opacity
flat out vec4 v_add;     // rgb: is added to it. a: how much it covers what is behind

const float TAU = 6.2831853;

// What every kind of item comes down to: a part of a paint on a parallelogram.
struct Patch {
    vec4 region;
    vec4 part;    // corner and size within the region
    vec2 center;  // in world pixels from the body's center
    mat2 sides;
    vec4 color;
    vec3 add;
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

#if SHARDS
#include "shards.glsl"
#endif

#if LISTED
#include "guest.glsl"
#endif

// `age` runs from 0 to 1, and `luck` from -1 to 1 is drawn anew for each life.
void make_particle(inout Patch it, uint item, uint body, float age, vec4 luck) {
    float seconds = age / item_rate(item);
    vec2 velocity = item_velocity(item) + luck.zw * item_spread(item) + 0.5 * item_acceleration(item) * seconds;
    it.center = (item_offset(item) + 0.5 * luck.xy * item_area(item) + velocity * seconds) * body_size(body);
    float size_px = mix(item_size_px(item).x, item_size_px(item).y, age);
    it.sides = upright(size_px * it.region.zw / max(it.region.z, it.region.w));
    it.color.a *= min(age * 10.0, 1.0) * min((1.0 - age) * 4.0, 1.0);
    if (item_ramp(item) >= 0.0) {
        it.color *= texelFetch(ramps, ivec2(255.0 - 190.0 * age, item_ramp(item)), 0);
    }
}

void main() {
    ivec4 entry = texelFetch(pieces, table_texel(uint(gl_VertexID) >> 2, 1u, 0u), 0);
    uint item = uint(entry.x), paint = uint(entry.y), piece = uint(entry.z);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
#if LISTED
    if (entry.w >= 0) {
        place_guest(uint(entry.w), corner.y > 0.0, corner.x > 0.0);
        return;
    }
#endif
    uint body = uint(item_body(item));
    int kind = int(item_kind(item));
    uint seed = uint(item_seed(item)) * 0x9E3779B1u;
    float sight = body_sight(body);
    float frame = item_frame(item);
    vec4 tint = body_color(body) * batch_color;
    mat2 axes = mat2(body_axes(body).xy, body_axes(body).zw);

    Patch it = Patch(
        vec4(region_corner(paint), region_size(paint)),
        vec4(vec2(0.0), region_size(paint)),
        vec2(0.0),
        axes * upright(region_size(paint)),
        vec4(item_own(item), item_opacity(item) * tint.a * body_presence(body)),
        item_add(item) * sight
    );

    // A shard or a particle is a speck: one triangle, which the fragment shader cuts down to a square,
    // because for things this small the triangles cost more than the pixels.
    bool is_speck = kind == PARTICLES || (kind == SPRITE && body_scatter(body) > 0.0);

    if (kind == SPRITE) {
        // The body's color spares a recolor. Out of sight, a remembered body keeps nothing of its effects.
        it.color.rgb = mix(tint.rgb, it.color.rgb * tint.rgb + item_recolored(item), sight);
        it.color.rgb *= body_light(body);
        it.color.a *= mix(1.0 - item_additive(item), item_strength(item), sight);
#if SHARDS
        if (is_speck) {
            make_shard(it, item, body, axes, float(int(piece)), random4(seed + piece * 0x85EBCA6Bu));
        }
#endif
    } else {
        // Passes give way as their body scatters, and come back as it gathers.
        it.color.a *= sight * item_strength(item) * (1.0 - smoothstep(0.0, 0.2, body_scatter(body)));
        float phase = random4(seed).x;
        float cycles = time * item_rate(item) + phase + (is_speck ? float(int(piece)) / item_count(item) : 0.0);
        float born = item_born(item);
        if (is_speck) {
            float life = mod(floor(cycles) + 0.5, item_rate(item) * LOOP_SECONDS);
            if (born >= 0.0) {
                // Rounding can put the time a hair before the birth.
                cycles = min(max(mod(time - born + 1.0, LOOP_SECONDS) - 1.0, 0.0) * item_rate(item), 0.9999);
                life = 0.0;
            }
            make_particle(it, item, body, fract(cycles), random4(scramble(seed + piece) + uint(life)) * 2.0 - 1.0);
        } else if (kind != RIM) {
            // A decal mirrors with its body, as a shadow must.
            float mirror = kind == DECAL && determinant(axes) < 0.0 ? -1.0 : 1.0;
            it.center = item_offset(item) * body_size(body);
            it.sides = upright(item_area(item) * body_size(body) * vec2(mirror, 1.0));
            it.color.rgb *= kind == DECAL ? body_light(body) : vec3(1.0);
        } else if (born >= 0.0) {
            float age = fract(time * item_rate(item) + born);
            it.center = it.sides * item_velocity(item) * age;
            it.color.a *= 1.0 - age * age;
        }
        it.color.a *= 1.0 - item_pulse(item) * (0.5 + 0.5 * sin(TAU * fract(time * item_pulse_hz(item) + phase)));
        frame += item_rate(item) > 0.0 ? min(floor(fract(cycles) * item_looped(item)), item_looped(item) - 1.0) : 0.0;
    }
    // A paint that has been through a shader holds the present frame alone.
    it.region.xy += grid_cell(min(frame, region_frames(paint) - 1.0), region_columns(paint)) * it.region.zw;

    corner *= is_speck ? 2.0 : 1.0;
    vec3 middle = to_clip * vec3(body_center(body) + (kind == DECAL ? vec2(0.0) : body_shift(body)) + it.center, 1.0);
    vec3 across = to_clip * vec3(it.sides[0], 0.0), up = to_clip * vec3(it.sides[1], 0.0);
    vec3 clip = middle + across * (corner.x - 0.5) + up * (corner.y - 0.5);

    // A patch that is clear or wholly out of view shrinks to a point, which costs nothing more.
    vec3 slack = abs(across) + abs(up);
    bool is_culled = it.color.a <= 0.0 || any(greaterThan(abs(middle.xy) - slack.xy, vec2(middle.z + slack.z)));
    gl_Position = is_culled ? vec4(0.0, 0.0, 0.0, 1.0) : vec4(clip.xy, 0.0, clip.z);
    v_place = vec4(it.part.xy + corner * it.part.zw, is_speck ? corner : vec2(0.0));
    v_region = it.region;
#if SMOOTH
    // As arcade filters: the quad's edges lie on the centers of the outer texels. Here both outputs are in uv.
    v_region = vec4(it.region.xy + 0.5, it.region.xy + it.region.zw - 0.5) / vec2(textureSize(paints, 0)).xyxy;
    v_place.xy = mix(v_region.xy, v_region.zw, v_place.xy / it.region.zw);
#endif
    v_factor = it.color;
    v_add = vec4(it.add, 1.0 - item_additive(item));
}
