// Describes the surface at each fragment, shades it, and applies alpha and depth.

#if ID_BUFFER
// One more than the instance's index, and the bits of its depth.
layout(location = 0) out uvec2 pl_id;
vec4 pl_output;
#elif PEELS
vec4 pl_output;
#else
layout(location = 0) out vec4 pl_output;
#endif

vec4 shade(Surface surface);

Surface pl_surface() {
    vec3 position = vec3(0.0);
    vec3 mesh_position = vec3(0.0);
    vec2 uv = vec2(0.0);
    vec4 base = pl_color;
    vec4 texel = vec4(1.0);
#if POSITION_VARYING
    position = pl_position;
#endif
#if CUSTOM
    mesh_position = pl_mesh_position;
#endif
#if UV_VARYING
    uv = pl_uv;
#endif
#if TEXTURE
    texel = texture(pl_texture, pl_texture_uv);
#endif
#if VERTEX_COLORS
    base *= pl_vertex_color;
#endif
#if COLOR_MAPPED
    base.rgb = pl_mapped_color();
    texel.rgb = vec3(1.0);
#endif
#if HIGHLIGHTED
    base.rgb = pl_color.rgb;
    texel.rgb = vec3(1.0);
#endif
    vec3 to_eye = pl_safe_normalize(pl_eye.xyz - position * pl_eye.w);
    vec3 normal = to_eye;
#if DERIVED_NORMALS
    mat2x3 steps = pl_position_derivatives();
    normal = pl_safe_normalize(cross(steps[0], steps[1])) * (gl_FrontFacing ? 1.0 : -1.0);
#elif NORMAL_VARYING
    normal = pl_safe_normalize(pl_normal);
#endif
#if TWO_SIDED
    normal = gl_FrontFacing ? normal : -normal;
#endif
#if SHADOWS
    pl_receiver_normal = normal;
#endif
    vec3 ambient = pl_material_color(pl_ambient, base) * texel.rgb;
    vec3 specular = pl_material_color(pl_specular, base);
    vec3 emissive = pl_emissive;
#if EMISSIVE_MAP
    emissive *= texture(pl_emissive_map, pl_emissive_map_uv).rgb;
#endif
    return Surface(position, mesh_position, normal, to_eye, uv, base * texel,
                   ambient, specular, pl_shininess, emissive);
}

#if !CUSTOM
vec4 shade(Surface surface) {
#if PHYSICAL
    vec3 color = pl_shade_physical(surface);
#elif BLINN_PHONG
    vec3 color = blinn_phong(surface);
#elif LIT && !VERTEX_LIT
    vec3 color = lambert(surface);
#elif VERTEX_SRGB
    vec3 color = surface.color.rgb;
#else
    vec3 color = surface.color.rgb + surface.emissive;
#endif
#if PANORAMA && !PHYSICAL
    // Its light has no upper bound.
    color = pl_tone_map(min(color, 1e18));
#endif
    return vec4(color, surface.color.a);
}
#endif

// Whatever discards comes after whatever takes derivatives.
void main() {
    float depth = WRITES_DEPTH == 1 ? pl_depth.x * gl_FragCoord.w + pl_depth.y : gl_FragCoord.z;
#if ORDERED
    pl_depth_slope = vec2(dFdx(depth), dFdy(depth));
#endif
#if BEHIND_GLASS
    bool is_behind_glass = pl_is_behind_glass(depth);
#endif
    pl_output = shade(pl_surface());
#if GLASS_CASTER
    if (pl_lets_light_through()) discard;
#endif
#if CAP_LINES
    pl_output.rgb = pl_add_cap_lines(pl_output.rgb);
#endif

#if WRITES_DEPTH
    bool is_too_far = depth < 0.0;
    // Polygon offset does not apply to a depth that is written, so it is done here.
    depth -= pl_slope_bias * (fwidth(depth) + 1e-6 * depth);
    gl_FragDepth = depth;
    if (is_too_far) discard;
#endif
#if SECTIONS && defined(GL_ES)
    for (int i = 0; i < MAX_SECTIONS / 3; i++) {
        if (any(lessThan(pl_heights[i], vec3(0.0)))) discard;
    }
#endif
#if BEHIND_GLASS
    if (!is_behind_glass) discard;
#endif
#if DASHED
    if (mod(max(pl_distance, 0.0), pl_dash_period) > pl_dash) discard;
#endif
#if POINTS
    if (pl_line_width > 2.0 && distance(gl_PointCoord, vec2(0.5)) > 0.5) discard;
#endif

    // Fading a cut-out surface must not change its outline.
    float opacity = BLENDED == 1 ? pl_color.a : 1.0;
#if CUTOUT
    if (pl_output.a < pl_alpha_cutoff * opacity) discard;
#endif
#if !SURFACE_ALPHA
    pl_output.a = opacity;
#endif
#if TRANSMISSION
    // Blending premultiplies a colour by its alpha, and that of glass has been already.
    if (BLENDED == 1) pl_output.rgb /= pl_glass_alpha;
    pl_output.a *= pl_glass_alpha;
#endif
#if SOLID_PARTS
    if (pl_output.a < SOLID_ALPHA) discard;
    pl_output.a = 1.0;
#elif ORDERED
    bool is_drawn = ADDED == 0 && OPAQUE_DEPTH == 0 && TRANSMISSION == 0 && pl_output.a >= SOLID_ALPHA;
    if (is_drawn || pl_output.a <= 0.0) discard;
    pl_order(pl_output, depth);
#endif
#if SHADER_SRGB && !VERTEX_SRGB
    pl_output.rgb = pl_linear_to_srgb(pl_output.rgb);
#endif
#if DEPTH_ONLY
    pl_output = vec4(0.0);
#elif ID_BUFFER
    if (pl_output.a < 0.5) discard;
    pl_id = uvec2(pl_instance + 1, floatBitsToUint(pl_view_depth));
#endif
}
