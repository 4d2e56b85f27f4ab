// How much of a light gets past its casters.

#if SHADOWS
uniform highp sampler2DArrayShadow pl_shadow_maps;

// The normal of the surface that is being shaded, before any normal map.
vec3 pl_receiver = vec3(0.0);

// A cubic B-spline over 4x4 texels, from four bilinear comparisons.
float pl_filter(vec3 at, int map, float size) {
    vec2 texel = at.xy * size - 0.5, f = fract(texel), g = 1.0 - f;
    vec2 first = g * g * g / 6.0, second = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f);
    vec2 low = first + second, last = f * f * f / 6.0;
    vec4 taps = (floor(texel).xyxy + vec4(second / low - 0.5, last / (1.0 - low) + 1.5)) / size;
    vec2 rest = vec2(map, at.z);
    vec2 left = vec2(texture(pl_shadow_maps, vec4(taps.xy, rest)), texture(pl_shadow_maps, vec4(taps.xw, rest)));
    vec2 right = vec2(texture(pl_shadow_maps, vec4(taps.zy, rest)), texture(pl_shadow_maps, vec4(taps.zw, rest)));
    vec2 rows = mix(right, left, low.x);
    return mix(rows.y, rows.x, low.y);
}

float pl_unshadowed(ivec2 maps, vec3 position, vec3 axis) {
    // A surface that is slanted to the map rises within the filter's reach. Looking from just high
    // enough above it clears that, and unlike a bias in depth does not grow at grazing angles.
    vec3 lift = pl_receiver * (0.3 + 1.8 * length(cross(pl_receiver, axis)));
    float size = float(textureSize(pl_shadow_maps, 0).x);
    vec3 at = vec3(0.0);
    int map = -1;
    for (int i = maps.y - 1; i >= maps.x; i--) {
        vec4 clip = pl_shadows[i].matrix * vec4(position, 1.0);
        clip += pl_shadows[i].matrix * vec4(lift * (pl_shadows[i].texel.x * clip.w), 0.0);
        bool across = max(abs(clip.x), abs(clip.y)) < clip.w * (1.0 - 4.0 / size);
        if (across && clip.z > 0.0 && clip.z < clip.w) {
            at = clip.xyz / clip.w;
            map = i;
        }
    }
    return map < 0 ? 1.0 : pl_filter(vec3(at.xy * 0.5 + 0.5, at.z), map, size);
}
#endif
