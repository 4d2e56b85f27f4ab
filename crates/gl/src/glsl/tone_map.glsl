// The Khronos PBR Neutral tone mapper.

// Keeps colours as they are, less the 4% that every surface reflects, until they near white.
vec3 pl_tone_map(vec3 color) {
    const float knee = 0.76;
    const float desaturation = 0.15;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = pl_max_component(color);
    if (peak < knee) return color;
    float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float saturation = 1.0 / (desaturation * (peak - compressed) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), saturation);
}
