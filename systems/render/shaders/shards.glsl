// A shard starts as its own square of the sprite, and is thrown, falls, shrinks and fades.
// Every style is these same sums with other numbers, which a sprite's item carries; see bursts/styles.py.

void make_shard(inout Patch it, Item item, Body body, float index, vec4 luck) {
    float side = item.count;
    float outward = item.spread.x, jitter = item.spread.y;
    float lift = item.acceleration.x, gravity = item.acceleration.y;
    float stagger = item.area.x, lands = item.area.y;
    float spin = item.size_px.x, lasting = item.size_px.y;
    float charring = item.offset.x, glinting = item.offset.y;

    mat2 axes = mat2(body.axes);
    vec2 first = grid_cell(index, ceil((it.part.z - 0.5) / side)) * side;
    vec2 size = min(vec2(side), it.part.zw - first);
    vec2 home = axes * (first + 0.5 * (size - it.part.zw));
    vec2 extent = max(body.size, 1e-3);
    float reach = max(extent.x, extent.y);

    // With a stagger, the top goes first.
    float turn = 0.8 * clamp(0.5 - home.y / extent.y, 0.0, 1.0) + 0.2 * luck.w;
    float time = clamp((body.scatter - stagger * turn) / (1.0 - stagger), 0.0, 1.0);
    time *= min(time * 100.0, 1.0);  // a soft start, or a large body would crack in the very first instant
    float thrown = 1.0 - (1.0 - time) * (1.0 - time) * (1.0 - time);
    vec2 push = home * outward * (0.35 + 0.9 * luck.z) + (luck.xy - 0.5) * jitter * reach;
    push += item.velocity * reach * (0.3 + luck.z);
    vec2 center = home + push * thrown + vec2(0.0, time * (lift - gravity * time) * reach);
    // Those that land make a heap, highest under the middle.
    float heap = 0.3 * luck.y * max(1.0 - abs(center.x) / (0.7 * extent.x), 0.25) - 0.5;
    center.y = lands > 0.0 ? max(center.y, min(heap * extent.y, home.y)) : center.y;

    float fading = mix(time, body.scatter, lands);
    float left = 1.0 - smoothstep(mix(0.45 + 0.3 * luck.w, 0.8, lasting), 0.85 + 0.15 * luck.w, fading);
    float angle = spin * (luck.x - 0.5) * thrown;
    it.part = vec4(first, size);
    it.center = center;
    it.sides = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * axes * upright(size * (0.25 + 0.75 * left));
    it.color.a *= min(4.0 * left, 1.0);

    float burnt = charring * smoothstep(0.0, 0.08, time), ember = 1.0 - smoothstep(0.1, 0.3 + 0.5 * luck.x, time);
    float glint = glinting * smoothstep(0.0, 0.06, time) * (0.55 + 0.45 * sin(TAU * luck.y + 14.0 * thrown));
    it.color.rgb *= (1.0 - burnt) * (1.0 - glint);
    it.add = mix(it.add, mix(vec3(0.3 + 0.25 * luck.z), vec3(1.0, 0.35 + 0.5 * luck.z, 0.1), ember), burnt);
    it.add = mix(it.add, vec3(0.88, 0.96, 1.0), glint);
}
