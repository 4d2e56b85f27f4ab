// Eye-dome lighting (EDL): a pixel is darker the further it lies behind the pixels round it.

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = pl_distance_at(pixel);
    if (own == pl_nothing) discard;

    // Each rise is a slope, so that the shade is the same at any scale.
    float rise = 0.0;
    for (int i = 0; i < 8; i++) {
        float angle = 0.7853982 * float(i);
        vec2 offset = round(pl_radius * vec2(cos(angle), sin(angle)));
        float ahead = max(own - pl_distance_at(pixel + ivec2(offset)), 0.0);
        rise += min(ahead / (length(offset) * pl_pixel_side_at(own)), 20.0) / 8.0;
    }
    color = vec4(exp(-0.5 * pl_strength * rise));
}
