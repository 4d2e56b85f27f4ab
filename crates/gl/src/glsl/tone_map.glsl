// The Khronos PBR Neutral tone mapper.

const float pl_knee = 0.76;

// Keeps colours as they are, less the 4% that every surface reflects, until they near white.
vec3 pl_tone_map(vec3 color) {
    const float desaturation = 0.15;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(color.r, max(color.g, color.b));
    if (peak < pl_knee) return color;
    float compressed = 1.0 - (1.0 - pl_knee) * (1.0 - pl_knee) / (peak + 1.0 - 2.0 * pl_knee);
    float saturation = 1.0 / (desaturation * (peak - compressed) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), saturation);
}

// About the light that gave a colour, taking none to have been brighter than what gives `ceiling`.
vec3 pl_undo_tone_map(vec3 color, float ceiling) {
    float peak = max(color.r, max(color.g, color.b));
    if (peak > pl_knee) {
        float headroom = 1.0 - min(peak, ceiling);
        color *= ((1.0 - pl_knee) * (1.0 - pl_knee) / headroom + 2.0 * pl_knee - 1.0) / peak;
    }
    float least = min(color.r, min(color.g, color.b));
    return color + (least < 0.04 ? sqrt(least / 6.25) - least : 0.04);
}
