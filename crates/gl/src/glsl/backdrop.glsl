// Reading the picture of what is behind glass. passes/glass.rs says how it is made.

#if TRANSMISSION
uniform sampler2D pl_backdrop;

uniform vec4 pl_glass[1];
// The brightest colour in the backdrop that is taken to have come through the tone mapper.
#define pl_backdrop_ceiling pl_glass[0].x
// For a cap, whose own matrix is a square's, the scale of the solid that it closes. Otherwise 0.
#define pl_capped_scale pl_glass[0].y

// Bilinear taps alone would show a small level's texels.
vec4 pl_backdrop_level(vec2 uv, float level) {
    vec2 size = max(floor(vec2(textureSize(pl_backdrop, 0)) / exp2(level)), 1.0);
    pl_SplineTaps taps = pl_spline_taps(uv, size);
    vec4 low = mix(textureLod(pl_backdrop, vec2(taps.high.x, taps.low.y), level),
                   textureLod(pl_backdrop, taps.low, level), taps.low_weight.x);
    vec4 high = mix(textureLod(pl_backdrop, taps.high, level),
                    textureLod(pl_backdrop, vec2(taps.low.x, taps.high.y), level), taps.low_weight.x);
    return mix(high, low, taps.low_weight.y);
}

// What is behind a point, premultiplied by alpha. A blur of 1 is as wide as the picture.
vec4 pl_backdrop_at(vec3 position, float blur) {
    vec4 clip = pl_view_projection * vec4(position, 1.0);
    vec2 uv = clamp(clip.xy / max(clip.w, 1e-30) * 0.5 + 0.5, 0.0, 1.0);
    vec4 sharp = textureLod(pl_backdrop, uv, 0.0);
    if (blur <= 0.0) return sharp;
    float detail = blur * log2(float(textureSize(pl_backdrop, 0).x));
    float level = floor(detail);
    return mix(level < 1.0 ? sharp : pl_backdrop_level(uv, level), pl_backdrop_level(uv, level + 1.0), detail - level);
}

// How much the glass hides of whatever the picture is later laid over.
float pl_glass_alpha = 1.0;

// The tone-mapped sum of a surface's own light and a share of what is behind it.
vec3 pl_over_backdrop(vec3 light, vec3 share, vec4 behind) {
    // The backdrop has been tone-mapped already, or is unlit and never should be. What no light would
    // give is added back afterwards, so clear glass changes no colour.
    vec3 radiance = pl_undo_tone_map(behind.rgb, pl_backdrop_ceiling);
    vec3 color = pl_tone_map(light + share * radiance) + share * (behind.rgb - pl_tone_map(radiance));

    // One alpha can pass only what all the channels do. The rest is the tint, as it looks on white.
    float clear = min(share.r, min(share.g, share.b));
    color = clamp(color + (1.0 - behind.a) * (share - clear), 0.0, 1.0);
    pl_glass_alpha = max(1.0 - (1.0 - behind.a) * clear, pl_max_component(color));
    return color;
}
#endif

#if BEHIND_GLASS
uniform sampler2D pl_glass_depths;

// Whether a fragment belongs in the backdrop, and is neither the nearest glass nor in front of that.
bool pl_is_behind_glass(float depth) {
    float nearest = texelFetch(pl_glass_depths, ivec2(gl_FragCoord.xy), 0).r;
    float rounding = 0.02 * fwidth(depth) + 1e-5 * depth + 2e-7;
    // A volume's thickness has taken its far side into account.
    bool is_far_side = VOLUME == 1 && !gl_FrontFacing;
    return !is_far_side && (depth + rounding < nearest || nearest == 0.0 && TRANSMISSION == 0);
}
#endif
