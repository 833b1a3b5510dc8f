// The sun meter: a cone lights the spokes, the center has a fade of its own, and their sum multiplies the image.

uniform sampler2D picture;
uniform float alpha;
uniform bool pixelated;
uniform float fraction;
uniform vec2 bisector;       // the unit vector down the middle of the cone
uniform float inner_radius;  // 1 is half the shorter side
uniform float center_light;
uniform float unlit;         // the light that is left where nothing shines

// The share of the inner radius over which the center gives way to the spokes.
const float CENTER_FADE = 0.15;

in vec2 v_uv;
out vec4 color;

void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 uv = pixelated ? (floor(v_uv * size) + 0.5) / size : v_uv;
    vec2 offset_px = (uv - 0.5) * size;
    float radius_px = length(offset_px), inner_px = max(inner_radius * 0.5 * min(size.x, size.y), 1e-3);

    // The angle from the bisector. Near 0 and 180 degrees the dot product alone is too flat to give a clean edge.
    float along = dot(offset_px, bisector), across = abs(dot(offset_px, vec2(-bisector.y, bisector.x)));
    float angle = atan(across + 1e-6, along);
    // The edge is a pixel wide. Adding `fraction` slides it clear of the seam at both 0 and 1.
    float cone = fraction < 1.0 ? clamp((3.14159265 * fraction - angle) * radius_px + fraction, 0.0, 1.0) : 1.0;

    float center = 1.0 - smoothstep((1.0 - CENTER_FADE) * inner_px, inner_px, radius_px);
    float light = cone * (1.0 - center) + center_light * center;
    color = alpha * textureLod(picture, uv, 0.0) * vec4(vec3(mix(unlit, 1.0, light)), 1.0);
}
