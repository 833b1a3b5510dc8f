// Squares turn over like cards: first the white ones, then the black.

uniform float square_px; // = 80.0

vec4 transition(vec2 uv) {
    vec2 side = max(square_px, 1.0) / rf_size, square = floor(uv / side), middle = (square + 0.5) * side;
    float turn = 0.6 * mod(square.x + square.y, 2.0) + 0.4 * min(middle.x, 1.0);
    float width = cos(0.5 * RF_TAU * rf_front(turn, 0.7));
    float across = (uv.x - middle.x) / max(abs(width), 1e-4);
    vec2 from = vec2(middle.x + across, uv.y);
    vec4 card = width > 0.0 ? getFromColor(from) : getToColor(from);
    return rf_shaded(card, abs(across) <= 0.501 * side.x ? 0.45 + 0.55 * abs(width) : 0.08);
}
