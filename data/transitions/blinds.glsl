// Slats open one after another in `direction`.

uniform vec2 direction; // = vec2(0.0, -1.0)
uniform int slats; // = 10

vec4 transition(vec2 uv) {
    float count = max(float(slats), 1.0), place = rf_along(direction, uv) * count;
    float opened = rf_front(floor(place) / count, 1.2), ahead = fract(place) - opened;
    vec4 slat = rf_shaded(getFromColor(uv), 1.0 - 0.6 * opened * (1.0 - ahead));
    return ahead < 0.0 ? getToColor(uv) : slat;
}
