// The items that are not a body's sprite: rims, overlays, decals and particles.

// `age` runs from 0 to 1, and `luck` from -1 to 1 is drawn anew for each life.
void make_particle(inout Patch it, Item item, Body body, float age, vec4 luck) {
    float seconds = age / item.rate;
    vec2 velocity = item.velocity + luck.zw * item.spread + 0.5 * item.acceleration * seconds;
    it.center = (item.offset + 0.5 * luck.xy * item.area + velocity * seconds) * body.size;
    it.sides = upright(mix(item.size_px.x, item.size_px.y, age) * it.part.zw / max(it.part.z, it.part.w));
    it.color.a *= min(age * 10.0, 1.0) * min((1.0 - age) * 4.0, 1.0);
    if (item.ramp >= 0.0) {
        it.color *= texelFetch(ramps, ivec2(255.0 - 190.0 * age, item.ramp), 0);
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
    float age = fract(time * item.rate + item.born);
    it.center = it.sides * item.velocity * age;
    it.color.a *= 1.0 - age * age;
}

void make_pass(inout Patch it, Item item, Body body, uint seed, uint piece) {
    // Passes give way as their body scatters, and come back as it gathers.
    it.color.a *= body.sight * item.strength * (1.0 - smoothstep(0.0, 0.2, body.scatter));
    float phase = random4(seed).x;
    float cycles = time * item.rate + phase;
    if (item.kind == PARTICLES) {
        cycles += float(int(piece)) / item.count;
        float life = mod(floor(cycles) + 0.5, item.rate * LOOP_SECONDS);
        if (item.born >= 0.0) {
            // Rounding can put the time a hair before the birth.
            cycles = min(max(mod(time - item.born + 1.0, LOOP_SECONDS) - 1.0, 0.0) * item.rate, 0.9999);
            life = 0.0;
        }
        make_particle(it, item, body, fract(cycles), random4(scramble(seed + piece) + uint(life)) * 2.0 - 1.0);
    } else if (item.kind != RIM) {
        make_overlay(it, item, body);
    } else if (item.born >= 0.0) {
        make_afterimage(it, item);
    }
    it.color.a *= 1.0 - item.pulse * (0.5 + 0.5 * sin(TAU * fract(time * item.pulse_hz + phase)));
    it.frame += item.rate > 0.0 ? min(floor(fract(cycles) * item.looped), item.looped - 1.0) : 0.0;
}
