// The items that are not a body's sprite: outlines, glows, afterimages, overlays, decals and particles.

// Lays each texel of an image on one of the figure's pixels, as near as that allows to where it should be.
void fit_to_grid(inout Patch it, Body body, Region region, vec2 size_px, float mirror) {
    vec2 size = size_px * body.pixel, corner = -0.5 * body.size;
    vec2 wanted = it.center + (0.5 * region.size - region.origin) * vec2(mirror, 1.0) * body.pixel - 0.5 * size;
    it.center = corner + floor((wanted - corner) / max(body.pixel, 1e-6) + 0.51) * body.pixel + 0.5 * size;
    it.sides = upright(size * vec2(mirror, 1.0));
}

// `age` runs from 0 to 1, and `random` from -1 to 1 is drawn anew for each life.
void make_particle(inout Patch it, Item item, Body body, Region region, float age, vec4 random) {
    float seconds = age / item.hz, size = mix(item.size_px.x, item.size_px.y, age);
    vec2 velocity = item.velocity + random.zw * item.spread + 0.5 * item.acceleration * seconds;
    it.center = (item.offset + 0.5 * random.xy * item.area + velocity * seconds) * body.size;
    it.sides = upright(size * (item.radius == GROWN ? body.pixel : 1.0) * it.part.zw / max(it.part.z, it.part.w));
    if (item.radius == ON_GRID) {
        fit_to_grid(it, body, region, region.size, 1.0);
    }
    // One that is drawn on its figure's grid goes out quickly, since a half clear picture is only a smudge.
    float fading = item.kind == PARTICLES && item.radius == ON_GRID ? 14.0 : 4.0;
    it.color.a *= min(age * 10.0, 1.0) * min((1.0 - age) * fading, 1.0);
    if (item.ramp >= 0.0) {
        it.color *= ramp_color(item.ramp, int(255.0 - 190.0 * age));
    }
}

void make_overlay(inout Patch it, Item item, Body body, Region region) {
    // A decal mirrors with its body, as a shadow must.
    float mirror = item.kind == DECAL ? body.mirror : 1.0;
    it.center = item.offset * body.size;
    it.sides = upright(item.area * body.size * vec2(mirror, 1.0));
    if (item.radius >= ON_GRID) {
        vec2 stretched = floor(item.area * body.size / max(body.pixel, 1e-6) + 0.5);
        fit_to_grid(it, body, region, item.radius == SNAPPED ? stretched : region.size, mirror);
    }
    it.color.rgb *= item.kind == DECAL ? body.light : vec3(1.0);
}

// The way from a body to where a particle of its trail was born; see births.py.
vec2 birth_of(int packed_way) {
    int bits = -2 - packed_way;
    return (vec2(bits >> 15, bits & 32767) - 16384.0) / 4.0;
}

// A bead of a tether. They are a pixel apart or less, and pulses of the ramp's bright end run along them.
void make_bead(inout Patch it, Item item, Body body, Region region, float piece) {
    Body other = read_body(uint(item.phase));
    vec2 way = other.center + other.shift - body.center - body.shift;
    float length_px = max(length(way), 1e-3), size = max(body.size.x, body.size.y);
    float count = min(ceil(length_px / max(0.7 * region.size.x * body.pixel, 1e-3)) + 1.0, item.count);
    float share = piece / max(count - 1.0, 1.0);
    float wave = TAU * fract(share * length_px / (2.0 * size) - fract(time * item.hz));
    float middle = sin(3.1416 * min(share, 1.0));
    vec2 aside = vec2(-way.y, way.x) / length_px * item.spread.x * sin(wave) - vec2(0.0, item.spread.y);
    it.center = way * share + aside * size * middle;
    fit_to_grid(it, body, region, region.size, 1.0);
    it.color *= ramp_color(item.ramp, int(185.0 + 70.0 * cos(2.0 * wave)));
    float shown = float(piece < count) * other.sight * other.presence * other.color.a;
    it.color.a *= shown * (1.0 - smoothstep(0.0, 0.2, other.scatter));
}

// Its `velocity` is in the figure's pixels, and it moves by whole ones.
void make_afterimage(inout Patch it, Item item, Body body) {
    float age = fract(time * item.hz + item.phase);
    it.center += mat2(body.axes) * floor(item.velocity * age + 0.5);
    it.color.a *= 1.0 - age * age;
}

// Its quad reaches just as far past the figure as its radius. Its paint is for the figure's present frame alone.
void make_edge(inout Patch it, Body body, Region region) {
    it.inset = region.inset;
    it.part.zw -= 2.0 * it.inset;
    it.sides = mat2(body.axes) * upright(it.part.zw * region.texel);
    it.frame = 0.0;
}

void make_pass(inout Patch it, Item item, Body body, Region region, uint seed, uint piece, int birth) {
    // Passes give way as their body scatters, and come back as it gathers.
    it.color.a *= body.sight * item.strength * (1.0 - smoothstep(0.0, 0.2, body.scatter));
    item.offset.x += item.lean * body.mirror;
    float phase = item.kind == TRAIL ? 0.0 : random4(seed).x;
    float cycles = time * item.hz + phase;
    if (item.kind >= PARTICLES && item.kind <= TRAIL) {
        it.color.a *= float(float(int(piece)) < item.count);  // the batch may have room for more
        cycles += float(int(piece)) / max(item.count, 1.0);
        float life = mod(floor(cycles) + 0.5, item.hz * LOOP_SECONDS);
        if (item.kind == SPARKS) {
            // Rounding can put the time a hair before the birth.
            cycles = clamp(mod((time + 1.0) * item.hz + item.phase, item.hz * LOOP_SECONDS) - item.hz, 0.0, 0.9999);
            life = 0.0;
        }
        make_particle(it, item, body, region, fract(cycles), random4(scramble(seed + piece) + uint(life)) * 2.0 - 1.0);
        if (item.kind == TRAIL) {
            // From the ground, so that it does not hop with its body.
            it.center += birth_of(birth) + body.ground - body.shift;
            it.color.a *= float(birth < -1);
        }
    } else if (item.kind == TETHER) {
        make_bead(it, item, body, region, float(int(piece)));
    } else if (item.kind == AFTERIMAGE) {
        make_afterimage(it, item, body);
    } else if (item.kind >= OUTLINE) {
        make_edge(it, body, region);
    } else {
        make_overlay(it, item, body, region);
    }
    it.color.a *= 1.0 - item.pulse * (0.5 + 0.5 * sin(TAU * fract(time * item.pulse_hz + phase)));
    it.frame += item.hz > 0.0 ? min(floor(fract(cycles) * item.looped), item.looped - 1.0) : 0.0;
}
