// Outlines, glows, flames, arcs and vines, worked out for each texel from its distance to the figure's shape.
// Lengths are in texels of the paint. The result's gray is heat, which a color or a ramp is then applied to.

const float TAU = 6.2831853;

struct Edge {
    vec2 source;       // the corner of its distance field
    vec2 size;
    vec2 origin;       // the middle of the figure's box
    vec2 box;
    float kind;
    float radius;
    float phase;       // from 0 to 1 through its loop, or -1 if it is still
    float coarseness;  // how many texels go across one of the field's
    bool is_smooth;
};

// x: the distance to the shape, which is 1 beside it and 0 on it. y: 0 where the shape covers.
vec2 field_texel(Edge it, vec2 place) {
    vec2 inside = clamp(place, vec2(0.0), it.size / it.coarseness - 1.0);
    vec4 texel = texelFetch(atlas, ivec2(it.source + inside), 0);
    return vec2(sqrt(dot(round(texel.rg * 255.0), vec2(1.0, 256.0))), texel.a);
}

// The same anywhere, from the middle of the figure's box.
vec2 field(Edge it, vec2 px) {
    vec2 place = (px + it.origin) / it.coarseness - 0.5, low = floor(place), share = place - low;
    vec2 lower = mix(field_texel(it, low), field_texel(it, low + vec2(1.0, 0.0)), share.x);
    vec2 found = mix(lower, mix(field_texel(it, low + vec2(0.0, 1.0)), field_texel(it, low + 1.0), share.x), share.y);
    return it.coarseness > 1.0 ? vec2(max(found.x - 0.5, 0.0) * it.coarseness, min(4.0 * found.y, 1.0)) : found;
}

// How many of the figure's pixels stand for one of a 16 pixel figure's, as in `Figure.unit`.
float unit_of(Edge it) {
    return max(sqrt(it.box.x * it.box.y), 0.75 * max(it.box.x, it.box.y)) / 16.0;
}

// The opacity of a texel that is `depth` texels within a shape.
float coverage(Edge it, float depth) {
    return it.is_smooth ? clamp(depth / 1.5 + 0.5, 0.0, 1.0) : float(depth > 0.0);
}

// The middle of the texel that a place lies in.
vec2 snapped(Edge it, vec2 px) {
    return floor(px + it.origin) + 0.5 - it.origin;
}

// Is the figure so small that whatever touches it seems a part of it? See `is_tiny` in looks/builder.py.
bool is_tiny(Edge it) {
    return max(it.box.x, it.box.y) < 11.0;
}

// Does a place lie in a narrow gap between two limbs?
bool is_between_limbs(Edge it, vec2 px) {
    vec2 reach = vec2(max(floor(unit_of(it) + 0.5), 1.0), 0.0);
    float left = min(field(it, px - reach).x, field(it, px - 2.0 * reach).x);
    return max(left, min(field(it, px + reach).x, field(it, px + 2.0 * reach).x)) < 0.5;
}

// Is a place on one of the dashes that climb a tiny figure?
bool is_on_dash(Edge it, vec2 px) {
    return mod(floor(px.y + 0.5 * it.box.y) + 2.0 * step(0.0, px.x) - floor(4.0 * it.phase + 0.01), 4.0) < 2.5;
}

#include "render/elements"
#include "render/coarse"
#include "render/vines"

// An outline that keeps off the ground and out of the gaps between limbs.
vec4 broken_outline(Edge it, vec2 px, float opacity) {
    opacity *= float(!is_between_limbs(it, px) || it.is_smooth) * step(-0.5 * it.box.y, px.y);
    float dashed = opacity * float(is_on_dash(it, px) && px.y > -1.0);
    return is_tiny(it) ? vec4(vec3(0.64), dashed) : vec4(vec3(1.0), opacity);
}

// A glow round a tiny figure: a faint pixel that hugs it, and then a bright line that leaves its shape clear.
vec4 tiny_glow(Edge it, vec2 px, vec2 found) {
    float swell = sin(TAU * it.phase - 0.7 * px.y), opacity = found.x < 1.1 ? 0.16 : float(found.x < 2.3);
    return vec4(vec3(0.62 + 0.38 * swell), opacity * found.y * step(-0.5 * it.box.y, px.y));
}

// Tongues climb, are tallest at the top, and loop. Their tips are crisp, like the flames', over a faint halo.
vec4 glow(Edge it, vec2 px, vec2 found) {
    float outward = max(found.x - 1.0, 0.0), halo = max(1.0 - outward / it.radius, 0.0);
    if (it.phase < 0.0) {
        return vec4(vec3(halo), halo * halo * found.y);
    }
    if (is_tiny(it)) {
        return tiny_glow(it, px, found);
    }
    // `along` counts tongues down each side from the top. It shifts outward, so that they lean upward.
    float around = atan(abs(px.x), px.y + 1e-3), low = clamp(0.5 - px.y / (it.box.y + 2.0 * it.radius), 0.0, 1.0);
    float along = around * 0.27 * (it.box.x + it.box.y + 2.0 * it.radius) / max(1.5 * it.radius, 4.0);
    along += 0.55 * sin(around) * outward / it.radius + it.phase + 0.4 * step(0.0, px.x) * min(2.0 * around, 1.0);
    float tongue = abs(2.0 * fract(along) - 1.0) * (0.82 + 0.18 * sin(2.4 * around + TAU * it.phase));
    float reach = it.radius * (0.3 + 0.7 * tongue) * (1.0 - 0.7 * low * low);
    float heat = max(1.0 - outward / reach, 0.0), body = coverage(it, reach - outward);
    // Smooth art has no dark outline to set the glow off, so there it is brighter, and fades toward its tips.
    heat = it.is_smooth ? sqrt(heat) : heat;
    float opacity = it.is_smooth ? 1.0 - 0.6 * outward / it.radius : 0.9 + 0.1 * heat;
    return vec4(vec3(heat), mix(0.15 * halo, opacity, body) * found.y);
}

vec4 edge_color(Edge it, vec2 px) {
    if (it.kind == FLAMES) {
        return flames(it, px);
    }
    if (it.kind == ARCS) {
        return arcs(it, px);
    }
    if (it.kind == COARSE_FLAMES) {
        return coarse_flames(it, px);
    }
    if (it.kind == COARSE_ARCS) {
        return coarse_arcs(it, px);
    }
    if (it.kind == VINES) {
        return vines(it, px);
    }
    vec2 found = field(it, px);
    if (it.kind == GLOW) {
        return glow(it, px, found);
    }
    // The extra 0.3 rounds wide lines, yet keeps the corners off a one-pixel line as pixel artists do.
    float opacity = found.x < it.radius + 0.3 ? found.y : 0.0;
    return it.phase < 0.0 ? vec4(1.0, 1.0, 1.0, opacity) : broken_outline(it, px, opacity);
}
