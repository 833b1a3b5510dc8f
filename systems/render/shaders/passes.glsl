// The items that are not a body's sprite: outlines, glows, afterimages, overlays, decals and particles.

// `age` runs from 0 to 1, and `random` from -1 to 1 is drawn anew for each life.
void make_particle(inout Patch it, Item item, Body body, float age, vec4 random) {
    float seconds = age / item.hz;
    vec2 velocity = item.velocity + random.zw * item.spread + 0.5 * item.acceleration * seconds;
    it.center = (item.offset + 0.5 * random.xy * item.area + velocity * seconds) * body.size;
    it.sides = upright(mix(item.size_px.x, item.size_px.y, age) * it.part.zw / max(it.part.z, it.part.w));
    it.color.a *= min(age * 10.0, 1.0) * min((1.0 - age) * 4.0, 1.0);
    if (item.ramp >= 0.0) {
        it.color *= ramp_color(item.ramp, int(255.0 - 190.0 * age));
    }
}

void make_overlay(inout Patch it, Item item, Body body) {
    // A decal mirrors with its body, as a shadow must.
    float mirror = item.kind == DECAL && determinant(mat2(body.axes)) < 0.0 ? -1.0 : 1.0;
    it.center = item.offset * body.size;
    it.sides = upright(item.area * body.size * vec2(mirror, 1.0));
    it.color.rgb *= item.kind == DECAL ? body.light : vec3(1.0);
}

void make_afterimage(inout Patch it, Item item) {
    float age = fract(time * item.hz + item.phase);
    it.center = it.sides * item.velocity * age;
    it.color.a *= 1.0 - age * age;
}

// Its quad reaches just as far past the sprite as its radius, though the distance field goes farther.
void make_edge(inout Patch it, Item item, Body body, Region region) {
    it.inset = region.margin - ceil(item.radius);
    it.part.zw -= 2.0 * it.inset;
    it.sides = mat2(body.axes) * upright(it.part.zw);
    it.color.a *= float(item.radius > 0.0);
    it.frame *= item.looped;
}

void make_pass(inout Patch it, Item item, Body body, Region region, uint seed, uint piece) {
    // Passes give way as their body scatters, and come back as it gathers.
    it.color.a *= body.sight * item.strength * (1.0 - smoothstep(0.0, 0.2, body.scatter));
    float phase = random4(seed).x;
    float cycles = time * item.hz + phase;
    if (item.kind == PARTICLES || item.kind == SPARKS) {
        it.color.a *= float(float(int(piece)) < item.count);  // the batch may have room for more
        cycles += float(int(piece)) / max(item.count, 1.0);
        float life = mod(floor(cycles) + 0.5, item.hz * LOOP_SECONDS);
        if (item.kind == SPARKS) {
            // Rounding can put the time a hair before the birth.
            cycles = clamp(mod((time + 1.0) * item.hz + item.phase, item.hz * LOOP_SECONDS) - item.hz, 0.0, 0.9999);
            life = 0.0;
        }
        make_particle(it, item, body, fract(cycles), random4(scramble(seed + piece) + uint(life)) * 2.0 - 1.0);
    } else if (item.kind == AFTERIMAGE) {
        make_afterimage(it, item);
    } else if (item.kind == OUTLINE || item.kind == GLOW) {
        make_edge(it, item, body, region);
    } else {
        make_overlay(it, item, body);
    }
    it.color.a *= 1.0 - item.pulse * (0.5 + 0.5 * sin(TAU * fract(time * item.pulse_hz + phase)));
    it.frame += item.hz > 0.0 ? min(floor(fract(cycles) * item.looped), item.looped - 1.0) : 0.0;
}
