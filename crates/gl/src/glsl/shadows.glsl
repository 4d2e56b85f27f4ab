// Shadow mapping: how much of a light gets past its casters.

#if SHADOWS
#if !SOFT_SHADOWS
uniform highp sampler2DArrayShadow pl_shadow_maps;

// Percentage-closer filtering (PCF), with a cubic B-spline.
float pl_shadow_pcf(vec3 at, int map, float size) {
    pl_SplineTaps taps = pl_spline_taps(at.xy, vec2(size));
    vec2 layer_and_depth = vec2(map, at.z);
    vec2 left = vec2(texture(pl_shadow_maps, vec4(taps.low.x, taps.low.y, layer_and_depth)),
                     texture(pl_shadow_maps, vec4(taps.low.x, taps.high.y, layer_and_depth)));
    vec2 right = vec2(texture(pl_shadow_maps, vec4(taps.high.x, taps.low.y, layer_and_depth)),
                      texture(pl_shadow_maps, vec4(taps.high.x, taps.high.y, layer_and_depth)));
    vec2 rows = mix(right, left, taps.low_weight.x);
    return mix(rows.y, rows.x, taps.low_weight.y);
}

// From 0 in shadow to 1, at a point in a map's clip space.
float pl_filter_shadow(int map, vec4 clip, vec3 normal, float size) {
    pl_Shadow shadow = pl_shadows[map];
    float texel = shadow.texel * clip.w;
    vec4 up = shadow.matrix * vec4(normal * texel, 0.0);
    vec4 along = shadow.matrix * vec4(shadow.axis.xyz * texel, 0.0);
    clip += up * (shadow.rounding / texel);

    // The normal offset. A surface that is slanted to the map rises within the filter's reach. Looking
    // from just high enough above it clears that, and unlike a bias in depth does not grow at grazing
    // angles.
    float slant = length(cross(normal, shadow.axis.xyz));
    vec4 lifted = clip + up * (0.3 + 1.8 * slant);
    vec3 at = lifted.xyz / lifted.w;
    float filtered = pl_shadow_pcf(vec3(at.xy * 0.5 + 0.5, at.z), map, size);

    // At the foot of a wall the filter reaches the lit floor beyond it. So one tap looks straight
    // across the map, up the wall, and a caster that is close in front of it shades in full.
    float facing = dot(normal, shadow.axis.xyz);
    vec4 across = clip + (up - along * facing) * (slant / max(slant * slant, 0.04)) + up * 0.3;
    vec4 nearer = across - along * 8.0;
    vec3 tap = vec3(across.xy / across.w * 0.5 + 0.5, map);
    float contact = texture(pl_shadow_maps, vec4(tap, nearer.z / nearer.w))
        - texture(pl_shadow_maps, vec4(tap, across.z / across.w));
    return filtered * (1.0 - max(contact, 0.0));
}
#endif

// The normal of the surface that is being shaded, before any normal map.
vec3 pl_receiver_normal = vec3(0.0);

// From 0 in shadow to 1, for a light that has this range of maps. The first to hold the point is used.
float pl_shadow_visibility(ivec2 maps, vec3 position) {
    float size = float(textureSize(pl_shadow_maps, 0).x);
    vec4 clip = vec4(0.0);
    int map = -1;
    for (int i = maps.x; i < maps.y && map < 0; i++) {
        clip = pl_shadows[i].matrix * vec4(position, 1.0);
        bool is_inside = max(abs(clip.x), abs(clip.y)) < clip.w * (1.0 - 2.0 * pl_shadow_reach / size);
        if (is_inside && clip.z > 0.0 && clip.z < clip.w) map = i;
    }
    return map < 0 ? 1.0 : pl_filter_shadow(map, clip, pl_receiver_normal, size);
}
#endif
