// Places one corner of one triangle of one item. Everything is a closed form of the tables and the time.

uniform sampler2D bodies;
uniform sampler2D items;
uniform sampler2D regions;
uniform isampler2D triangles;
uniform float time;  // seconds, modulo LOOP_SECONDS
uniform vec4 batch_color;

out vec4 v_place;         // xy: texels into the region. zw: past 1, the spare part of a speck's triangle
flat out vec4 v_region;   // corner and size in the atlas
flat out vec4 v_own;      // rgb: the texel's factor. a: opacity
flat out vec4 v_add;      // rgb: added color. a: how much it covers what is behind
flat out vec3 v_ramps;    // the ramp's row, the recolor's row, the recolor's factor

const float TAU = 6.2831853;

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x45D9F3B5u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return bits ^ (bits >> 16);
}

// Four numbers from 0 to 1.
vec4 random4(uint seed) {
    uint bits = scramble(seed);
    return vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
}

// Where a shard has flown, in body sizes. `home` is its place in the body, from -0.5 to 0.5.
vec2 shard_flight(vec2 home, vec4 luck, float scatter) {
    float thrown = 1.0 - (1.0 - scatter) * (1.0 - scatter) * (1.0 - scatter);
    vec2 push = home * (0.35 + 0.9 * luck.z) + (luck.xy - 0.5) * 0.42;
    return push * thrown + vec2(0.0, scatter * (0.42 - 0.62 * scatter));
}

void main() {
    uint triangle = uint(gl_VertexID) / 3u;
    uint vertex = uint(gl_VertexID) - 3u * triangle;
    uvec2 entry = uvec2(texelFetch(triangles, ivec2(triangle % uint(ROWS_PER_LINE), triangle / uint(ROWS_PER_LINE)), 0).xy);
    uint item = entry.x;
    uint piece = entry.y;
    int kind = int(item_kind(item));
    uint body = uint(item_body(item));
    uint image = uint(item_image(item));
    uint seed = uint(body_seed(body)) * 0x9E3779B1u + uint(item_seed(item));

    float scatter = body_scatter(body);
    float sight = body_sight(body);
    float strength = item_strength(item);
    vec4 tint = body_color(body) * batch_color;
    vec4 region = vec4(region_corner(image), region_size(image));
    vec3 own = item_own(item);
    float opacity = item_opacity(item) * strength * tint.a * body_presence(body);
    float ramp = item_ramp(item);

    // A quad is two triangles. A shard or a particle is a speck: one triangle twice its size, cut down to a square
    // by the fragment shader, because for things this small the triangles cost more than the pixels.
    bool is_speck = kind == PARTICLES || (kind == SPRITE && scatter > 0.0);
    vec2 leg = vec2(vertex == 1u, vertex == 2u);
    vec2 corner = is_speck ? 2.0 * leg : (piece == 0u ? leg : 1.0 - leg);
    vec2 extent = corner - 0.5;
    vec2 from_center = extent * region.zw;  // in image pixels, for what turns with the body
    vec2 upright = vec2(0.0);               // in world pixels, for what does not

    if (kind == SPRITE) {
        // Out of sight, a remembered body keeps nothing of its effects.
        own = mix(vec3(1.0), own, sight) * tint.rgb * mix(REMEMBERED, vec3(1.0), body_lit(body));
        opacity *= max(sight, 1.0 - item_additive(item));
        if (is_speck) {
            float side = body_shard_px(body);
            uint columns = uint(ceil((region.z - 0.5) / side));
            float row = floor((float(piece) + 0.5) / float(columns));
            vec2 first = vec2(float(piece) - row * float(columns), row) * side;
            vec2 size = min(vec2(side), region.zw - first);
            vec2 home = first + 0.5 * (size - region.zw);

            vec4 luck = random4(seed + piece * 0x85EBCA6Bu);
            float left = 1.0 - smoothstep(0.25 + 0.35 * luck.w, 0.7 + 0.3 * luck.w, scatter);
            vec2 box = body_size(body);
            vec4 axes = body_axes(body);
            vec2 home_in_box = (axes.xy * home.x + axes.zw * home.y) / max(box, 0.001);
            upright = shard_flight(home_in_box, luck, scatter) * max(box.x, box.y);
            from_center = home + extent * size * (0.5 + 0.5 * left);
            opacity *= left;
            region = vec4(region.xy + first, size);
        }
    } else {
        // Passes give way as their body scatters, and come back as it gathers.
        opacity *= sight * (1.0 - smoothstep(0.0, 0.2, scatter));
        float phase = random4(seed).x;
        float cycles = time * item_rate(item) + phase;
        float age = fract(cycles);

        if (kind == PARTICLES) {
            cycles += float(piece) / item_count(item);
            age = fract(cycles);
            float life = mod(floor(cycles) + 0.5, item_rate(item) * LOOP_SECONDS);
            vec4 luck = random4(scramble(seed + piece) + uint(life)) * 2.0 - 1.0;
            float seconds = age / item_rate(item);
            vec2 velocity = item_velocity(item) + luck.zw * item_spread(item);
            vec2 place = item_offset(item) + 0.5 * luck.xy * item_area(item);
            place += (velocity + 0.5 * item_acceleration(item) * seconds) * seconds;
            vec2 size_px = item_size_px(item);
            upright = place * body_size(body) + extent * mix(size_px.x, size_px.y, age) * region.zw / max(region.z, region.w);
            from_center = vec2(0.0);
            opacity *= min(age * 10.0, 1.0) * min((1.0 - age) * 4.0, 1.0);
            if (ramp >= 0.0) {
                vec4 aged = ramp_color(int(ramp), int(255.0 - 190.0 * age));
                own *= aged.rgb;
                opacity *= aged.a;
                ramp = -1.0;
            }
        } else {
            opacity *= 1.0 - item_pulse(item) * (0.5 + 0.5 * sin(TAU * fract(time * item_pulse_hz(item) + phase)));
            if (kind == OVERLAY) {
                upright = (item_offset(item) + extent * item_area(item)) * body_size(body);
                from_center = vec2(0.0);
            }
        }

        float frame = item_rate(item) > 0.0 ? min(floor(age * region_frames(image)), region_frames(image) - 1.0) : 0.0;
        float row = floor((frame + 0.5) / region_columns(image));
        region.xy += vec2(frame - row * region_columns(image), row) * region.zw;
    }

    vec4 axes = body_axes(body);
    gl_Position = to_clip(body_center(body) + (axes.xy * from_center.x + axes.zw * from_center.y + upright));
    v_place = vec4(corner * region.zw, is_speck ? corner : vec2(0.0));
    v_region = region;
    v_own = vec4(own, opacity);
    v_add = vec4(item_add(item) * sight, 1.0 - item_additive(item));
    v_ramps = vec3(ramp, item_recolor(item), item_recolored(item) * sight);
}
