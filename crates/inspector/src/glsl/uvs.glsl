// U as red and V as green, over a chequer of eight squares each way.
vec4 shade(Surface surface) {
    vec2 square = floor(surface.uv * 8.0);
    vec3 color = vec3(fract(surface.uv), 0.35) * (1.0 - 0.3 * mod(square.x + square.y, 2.0));
    return vec4(color * color, 1.0);
}
