// A shard starts as its own square of the sprite, and is thrown, falls, shrinks and fades.
// Every style is these same sums with other numbers, which the body carries; see components/burst_style.py.

void make_shard(inout Patch it, Body body, Region region, float index, uint seed) {
    // Their grid starts from the corner of the figure's box, so that clear padding changes nothing.
    mat2 axes = mat2(body.axes);
    vec2 corner = region.origin - 0.5 * region.box, before = ceil((corner - 0.25) / body.shard_px);
    vec2 spare = before * body.shard_px - corner;
    vec2 cell = grid_cell(index, ceil((it.part.z + spare.x - 0.5) / body.shard_px));
    vec2 first = max(cell * body.shard_px - spare, 0.0);
    vec2 size = min((cell + 1.0) * body.shard_px - spare, it.part.zw) - first;
    vec2 home = axes * (first + 0.5 * size - region.origin);
    uvec2 own = uvec2(ivec2(cell - before));
    vec4 random = random4(seed + (own.x + own.y * 4099u) * 0x85EBCA6Bu);
    vec2 extent = max(body.size, 1e-3);
    float reach = max(extent.x, extent.y);

    // With a stagger, the top goes first.
    float turn = 0.8 * clamp(0.5 - home.y / extent.y, 0.0, 1.0) + 0.2 * random.w;
    float time = clamp((body.scatter - body.stagger * turn) / (1.0 - body.stagger), 0.0, 1.0);
    time *= min(time * 100.0, 1.0);  // a soft start, or a large body would crack in the very first instant
    float thrown = 1.0 - (1.0 - time) * (1.0 - time) * (1.0 - time);
    vec2 push = home * body.outward * (0.35 + 0.9 * random.z) + (random.xy - 0.5) * body.jitter * reach;
    push += body.push * reach * (0.3 + random.z);
    vec2 center = home + push * thrown + vec2(0.0, time * (body.lift - body.gravity * time) * reach);
    // Those that land make a heap, highest under the middle. Those that fly past it spread over the ground.
    float heap = 0.3 * random.y * max(1.0 - abs(center.x) / (0.7 * extent.x), 0.25) - 0.5;
    heap += (random.w - 0.5) * clamp(abs(center.x) / extent.x - 0.5, 0.0, 1.5);
    center.y = body.lands > 0.0 ? max(center.y, min(heap * extent.y, home.y)) : center.y;

    float fading = mix(time, body.scatter, body.lands);
    float left = 1.0 - smoothstep(mix(0.45 + 0.3 * random.w, 0.8, body.lasting), 0.85 + 0.15 * random.w, fading);
    float angle = body.spin * (random.x - 0.5) * thrown;
    it.part = vec4(first, size);
    it.center = center;
    it.sides = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * axes * upright(size * (0.25 + 0.75 * left));
    it.color.a *= min(4.0 * left, 1.0);

    float burnt = body.charring * smoothstep(0.0, 0.08, time);
    float ember = 1.0 - smoothstep(0.1, 0.3 + 0.5 * random.x, time);
    float glint = body.glinting * smoothstep(0.0, 0.06, time) * (0.55 + 0.45 * sin(TAU * random.y + 14.0 * thrown));
    it.color.rgb *= (1.0 - burnt) * (1.0 - glint);
    it.add = mix(it.add, mix(vec3(0.3 + 0.25 * random.z), vec3(1.0, 0.35 + 0.5 * random.z, 0.1), ember), burnt);
    it.add = mix(it.add, vec3(0.88, 0.96, 1.0), glint);
}
