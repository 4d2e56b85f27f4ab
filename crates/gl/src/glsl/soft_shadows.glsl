// Percentage-closer soft shadows (PCSS): the further a caster is from its receiver, the wider the filter.

#if SOFT_SHADOWS
uniform highp sampler2DArray pl_shadow_maps;

// How depth in a map changes across it, along the plane that has this normal. Taps that follow that
// plane can go far from their centre without a surface shading itself.
vec2 pl_receiver_slope(mat4 matrix, vec3 at, vec3 normal) {
    vec3 tangent = cross(normal, abs(normal.x) < 0.7 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
    vec4 one = matrix * vec4(tangent, 0.0);
    vec4 other = matrix * vec4(cross(normal, tangent), 0.0);
    float scale = 1.0 / pl_max_component(abs(one.xyz) + abs(other.xyz));
    vec3 across = cross((one.xyz - at * one.w) * scale, (other.xyz - at * other.w) * scale);
    return -across.xy / (abs(across.z) < 1e-12 ? 1e-12 : across.z);
}

// How much nearer to the light than the receiver's plane is what a map holds, at an offset from a point.
float pl_caster_lead(vec3 at, vec2 offset, vec2 slope, int map, float size) {
    vec2 texel = floor(clamp((at.xy + offset) * 0.5 + 0.5, 0.0, 0.99999) * size);
    vec2 center = (texel + 0.5) / size * 2.0 - 1.0;
    float caster = texelFetch(pl_shadow_maps, ivec3(texel, map), 0).r;
    return caster > 0.0 ? caster - at.z - dot(slope, center - at.xy) : -1.0;
}

// From 0 in shadow to 1, at a point in a map's clip space.
float pl_filter_shadow(int map, vec4 clip, vec3 normal, float size) {
    const int search_taps = 32;
    const int filter_taps = 64;
    mat4 matrix = pl_shadows[map].matrix;
    clip += matrix * vec4(normal * (pl_shadows[map].texel * clip.w * 0.5 + pl_shadows[map].rounding), 0.0);
    vec3 at = clip.xyz / clip.w;
    vec2 slope = pl_receiver_slope(matrix, at, normal);
    vec2 start = pl_random_direction();

    // The taps crowd towards the centre, so as not to miss a thin caster that is close.
    float reach = 2.0 * (pl_shadow_reach - 2.0) / size;
    float depth_scale = length(vec3(matrix[0].z, matrix[1].z, matrix[2].z));
    bool has_perspective = vec3(matrix[0].w, matrix[1].w, matrix[2].w) != vec3(0.0);
    float spread = pl_shadow_spread * 2.0 / (size * pl_shadows[map].texel);
    vec2 blur = vec2(0.0);
    vec2 direction = start;
    for (int i = 0; i < search_taps; i++) {
        float share = float(i) / float(search_taps - 1);
        float off = reach * share * share;
        float lead = pl_caster_lead(at, direction * off, slope, map, size);
        // The gap to the caster, divided by w, gives the width of its penumbra.
        float radius = spread * lead / (has_perspective ? at.z + lead + depth_scale : depth_scale);
        // A caster counts only if its own penumbra comes about this far.
        if (lead > 0.0 && off < 1.5 * radius + 6.0 / size) blur += vec2(radius, 1.0);
        direction = pl_golden_turn * direction;
    }
    if (blur.y == 0.0) return 1.0;

    float radius = clamp(blur.x / blur.y, 2.5 / size, reach);
    float lit = 0.0;
    for (int i = 0; i < filter_taps; i++) {
        vec2 offset = direction * radius * sqrt((float(i) + 0.5) / float(filter_taps));
        lit += pl_caster_lead(at, offset, slope, map, size) > 0.0 ? 0.0 : 1.0;
        direction = pl_golden_turn * direction;
    }
    return lit / float(filter_taps);
}
#endif
