// Shadow mapping: how much of a light gets past its casters.

#if SHADOWS
uniform highp sampler2DArrayShadow pl_shadow_maps;

// The normal of the surface that is being shaded, before any normal map.
vec3 pl_receiver_normal = vec3(0.0);

// Percentage-closer filtering (PCF) with a cubic B-spline over 4x4 texels. Along each axis, the
// spline's four weights fall into two pairs, and one bilinear tap between a pair's texels gives both.
float pl_shadow_pcf(vec3 at, int map, float size) {
    vec2 texel = at.xy * size - 0.5;
    vec2 f = fract(texel);
    vec2 g = 1.0 - f;
    vec2 weight_0 = g * g * g / 6.0;
    vec2 weight_1 = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f);
    vec2 weight_3 = f * f * f / 6.0;
    vec2 low_weight = weight_0 + weight_1;
    vec2 low = (floor(texel) + (weight_1 / low_weight - 0.5)) / size;
    vec2 high = (floor(texel) + (weight_3 / (1.0 - low_weight) + 1.5)) / size;

    vec2 layer_and_depth = vec2(map, at.z);
    vec2 left = vec2(texture(pl_shadow_maps, vec4(low.x, low.y, layer_and_depth)),
                     texture(pl_shadow_maps, vec4(low.x, high.y, layer_and_depth)));
    vec2 right = vec2(texture(pl_shadow_maps, vec4(high.x, low.y, layer_and_depth)),
                      texture(pl_shadow_maps, vec4(high.x, high.y, layer_and_depth)));
    vec2 rows = mix(right, left, low_weight.x);
    return mix(rows.y, rows.x, low_weight.y);
}

// From 0 in shadow to 1, for a light that has this range of maps and shines along this axis.
float pl_shadow_visibility(ivec2 maps, vec3 position, vec3 axis) {
    // The normal offset, in texels. A surface that is slanted to the map rises within the filter's
    // reach. Looking from just high enough above it clears that, and unlike a bias in depth does not
    // grow at grazing angles.
    float slant = length(cross(pl_receiver_normal, axis));
    vec3 offset = pl_receiver_normal * (0.3 + 1.8 * slant);
    float size = float(textureSize(pl_shadow_maps, 0).x);
    vec3 at = vec3(0.0);
    int cascade = -1;
    // From the coarsest cascade to the finest, so that the last one to hold the point wins.
    for (int i = maps.y - 1; i >= maps.x; i--) {
        vec4 clip = pl_shadows[i].matrix * vec4(position, 1.0);
        clip += pl_shadows[i].matrix * vec4(offset * (pl_shadows[i].texel.x * clip.w), 0.0);
        bool is_inside = max(abs(clip.x), abs(clip.y)) < clip.w * (1.0 - 4.0 / size);
        if (is_inside && clip.z > 0.0 && clip.z < clip.w) {
            at = clip.xyz / clip.w;
            cascade = i;
        }
    }
    return cascade < 0 ? 1.0 : pl_shadow_pcf(vec3(at.xy * 0.5 + 0.5, at.z), cascade, size);
}
#endif
