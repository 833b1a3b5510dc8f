// Slanting facets of ice, and a gleam that crosses them now and then. It may also have crystals round its feet and
// icicles, or a block round it if it is small.

uniform float strength; // = 1.0
uniform float has_crystals; // = 0.0
uniform vec2 lean; // = vec2(0.0, 0.0)

const vec3 SHINE = vec3(0.93, 0.99, 1.0), LIT = vec3(0.68, 0.9, 1.0), SHADED = vec3(0.3, 0.58, 0.92);
const vec3 INK = vec3(0.07, 0.15, 0.38);

// How much of a pixel is covered if it lies this many pixels within a shape.
float cover(float depth) {
    return is_smooth ? clamp(0.7 * depth + 0.5, 0.0, 1.0) : float(depth > 0.0);
}

// How much of a pixel lies in a band of this half width, both in pixels of a 16 pixel figure.
float band(float off, float half_width) {
    return cover((half_width - abs(off)) * figure_unit);
}

// The sprite itself, cut into facets.
vec4 faceted(vec2 px) {
    vec2 place = px / figure_unit;
    float slant = place.x - place.y + 32.0, across = mod(slant, 7.0);
    float facet = max(0.55 * band(across - 1.0, max(0.3, 0.5 / figure_unit)), 0.18 * band(across - 2.0, 1.2));
    float gleam = band(slant - 110.0 * cycle(0.5), 2.0);
    vec4 texel = sprite(px);
    // Pale art would be lost in white, so fine art has deep facets too, and a deep edge away from the light.
    float fine = smoothstep(1.0, 2.0, figure_unit), edge = 1.0 - sprite(px + vec2(0.6, -0.6) * figure_unit).a;
    float deep = rf_random(vec2((slant - 0.7) / 7.0, (place.x + 0.45 * place.y) / 5.0));
    vec3 ice = is_smooth ? pow(texel.rgb, 1.0 + strength * vec3(1.6, 1.2, 0.5)) : texel.rgb;
    ice *= mix(vec3(1.0), vec3(0.45, 0.68, 0.92), strength * fine * max(0.55 * deep, edge));
    float eye = rf_dot(px);
    ice = mix(ice, INK, 0.7 * strength * eye);
    // The outline stays dark, or the shape would be lost on a light floor.
    float body = smoothstep(0.2, 0.4, texel.g) * (1.0 - eye);
    return vec4(mix(ice, vec3(0.95, 0.99, 1.0), strength * max(facet * body, 0.85 * gleam)), texel.a);
}

// One color over another. Both have straight alpha.
vec4 over(vec4 top, vec4 under) {
    float alpha = mix(under.a, 1.0, top.a);
    return vec4(mix(under.rgb * under.a, top.rgb, top.a) / max(alpha, 1e-4), alpha);
}

// A pointed prism that grows from `root` by `reach`. It is lit on its left.
vec4 crystal(vec2 px, vec2 root, vec2 reach, float half_width) {
    vec2 way = normalize(reach + 1e-4), from = px - root;
    float along = dot(from, way), across = dot(from, vec2(way.y, -way.x)), left = length(reach) - along;
    float depth = min(half_width, 0.2 + 0.55 * left) - abs(across), floor_depth = from.y + 0.3 * figure_unit;
    vec3 color = mix(mix(LIT, SHINE, cover(2.2 * half_width - left)), SHADED, cover(across - 0.1));
    // Smooth art has no lines.
    float line = is_smooth ? 0.0 : 0.85, inside = cover(min(depth, floor_depth));
    return vec4(mix(INK, color, line > 0.0 ? inside : 1.0), cover(min(depth, floor_depth) + line));
}

// An icicle, in the columns that have one, under whatever overhangs.
vec4 icicle(vec2 px) {
    float pitch = floor(2.2 * figure_unit + 0.5), column = floor(px.x / pitch), x = (column + 0.5) * pitch;
    float reach = strength * figure_unit * (1.4 + 2.0 * fract(0.618 * column)), hung = 1.0;
    for (int stride = 8; stride > 0; stride--) {
        hung = sprite(vec2(x, px.y + reach * float(stride) / 8.0)).a > 0.5 ? float(stride) / 8.0 : hung;
    }
    float depth = 0.62 * figure_unit * (1.0 - hung) + 0.2 - abs(px.x - x);
    return vec4(mix(SHINE, LIT, cover(px.x - x)), cover(depth) * float(hung < 1.0 && px.y > 0.2 * size.y));
}

// A block of ice round a small figure, on which crystals would look like more limbs. Its top left edge is lit.
vec4 cube(vec2 px) {
    vec2 depth = vec2(min(px.x + 2.0, size.x + 2.0 - px.x), min(px.y + 1.0, size.y + 1.0 - px.y));
    bool is_edge = min(depth.x, depth.y) < 1.0, is_within = min(depth.x, depth.y) > 0.0 && depth.x + depth.y > 1.5;
    vec4 edge = px.y - size.y > 0.0 || px.x < 0.0 ? vec4(LIT, 0.9) : vec4(SHADED, 0.9);
    return (is_edge ? edge : vec4(0.16, 0.36, 0.75, 0.6)) * vec4(1.0, 1.0, 1.0, strength * float(is_within));
}

vec4 look(vec2 px) {
    vec4 ice = faceted(px);
    if (has_crystals == 0.0) {
        return ice;
    }
    // Each stands this share of the way out from the feet, and is this share of the figure's height.
    const vec2 CRYSTALS[6] = vec2[6](
        vec2(-0.78, 0.66), vec2(0.8, 0.54), vec2(-0.8, 0.3), vec2(0.74, 0.34), vec2(-0.25, 0.22), vec2(0.24, 0.17)
    );
    if (figure_unit < 0.8) {
        return over(ice, cube(px));
    }
    float spread = min(0.5 * size.x, 8.0 * figure_unit);
    float middle = clamp(size.x * (0.5 + lean.y), spread, size.x - spread);
    // Coarse art has no thin parts for them to show between, so there they stand farther out.
    spread += 0.9 * (1.0 - smoothstep(1.0, 1.8, figure_unit));
    vec4 behind = figure_unit > 1.2 ? icicle(px) : vec4(0.0), in_front = vec4(0.0);
    for (int number = 0; number < 6; number++) {
        vec2 it = CRYSTALS[number];
        float height = it.y * strength * max(size.y, 13.0 * figure_unit);
        vec2 root = vec2(middle + it.x * spread, -0.4 * figure_unit);
        vec2 reach = vec2(it.x * min(number < 2 ? 0.36 : 0.75, 3.2 * figure_unit / max(height, 0.1)), 1.0) * height;
        vec4 part = crystal(px, root, reach, max(figure_unit * (number < 2 ? 1.6 : 1.25), 0.9) * sqrt(strength));
        part.a *= step(0.05, strength) * float(figure_unit > 1.2 || number / 2 != 1);
        behind = number < 2 ? over(part, behind) : behind;
        in_front = number < 2 ? in_front : over(part, in_front);
    }
    return over(in_front, over(ice, behind));
}
