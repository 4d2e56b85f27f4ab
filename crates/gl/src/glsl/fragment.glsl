// Describes the surface at each fragment, shades it, and applies alpha and depth.

uniform sampler2D pl_texture;
#if SURVEYED
out uvec2 pl_finding;
vec4 pl_output;
#else
out vec4 pl_output;
#endif

vec4 shade(Surface surface);

Surface pl_surface() {
    vec3 position = vec3(0.0), mesh_position = vec3(0.0);
    vec2 uv = vec2(0.0);
    vec4 base = pl_color, texel = vec4(1.0);
#if PASS_POSITION
    position = pl_position;
#endif
#if CUSTOM
    mesh_position = pl_mesh_position;
#endif
#if PASS_UV
    uv = pl_uv;
#endif
#if TEXTURED
    texel = texture(pl_texture, vec3(pl_uv_of(pl_uv_set), 1.0) * pl_uv_rows);
#endif
#if VERTEX_COLORS
    base *= pl_tint;
#endif
    vec3 to_eye = pl_unit(pl_eye.xyz - position * pl_eye.w), normal = to_eye;
#if REFACETED
    mat2x3 steps = pl_steps();
    normal = pl_unit(cross(steps[0], steps[1])) * (gl_FrontFacing ? 1.0 : -1.0);
#elif PASS_NORMAL
    normal = pl_unit(pl_normal);
#endif
#if TWO_SIDED
    normal = gl_FrontFacing ? normal : -normal;
#endif
#if SHADOWS
    pl_receiver = normal;
#endif
    vec3 ambient = pl_follow(pl_ambient, base) * texel.rgb;
    vec3 specular = pl_follow(pl_specular, base);
    return Surface(position, mesh_position, normal, to_eye, uv, base * texel,
                   ambient, specular, pl_shininess, pl_emissive);
}

#if !CUSTOM
vec4 shade(Surface surface) {
#if PHYSICAL
    vec3 color = pl_physically(surface);
#elif BLINN_PHONG
    vec3 color = blinn_phong(surface);
#elif LIT && !EVENLY_LIT
    vec3 color = lambert(surface);
#elif ENCODED_EARLY
    vec3 color = surface.color.rgb;
#elif OUTLINE
    vec3 color = 0.05 * surface.color.rgb;
#else
    vec3 color = surface.color.rgb + surface.emissive;
#endif
    return vec4(color, surface.color.a);
}
#endif

// Whatever discards comes after whatever takes derivatives.
void main() {
    pl_output = shade(pl_surface());

#if WRITES_DEPTH
    float depth = pl_depth.x * gl_FragCoord.w + pl_depth.y;
    gl_FragDepth = depth - pl_setback * (fwidth(depth) + 1e-6 * depth);
    if (depth < 0.0) discard;
#endif
#if SECTIONS && defined(GL_ES)
    for (int i = 0; i < MAX_SECTIONS; i++) {
        if (dot(pl_sections[i], vec4(pl_position, 1.0)) < 0.0) discard;
    }
#endif
#if POINTS
    if (pl_line_width > 2.0 && distance(gl_PointCoord, vec2(0.5)) > 0.5) discard;
#endif

    // Fading a cut-out surface must not change its outline.
    float opacity = BLENDED == 1 ? pl_color.a : 1.0;
#if CUTOUT
    if (pl_output.a < pl_cutoff * opacity) discard;
#endif
#if !SURFACE_ALPHA
    pl_output.a = opacity;
#endif
#if ENCODED && !ENCODED_EARLY
    pl_output.rgb = pl_encode(pl_output.rgb);
#endif
#if SURVEYED
    if (pl_output.a < 0.5) discard;
    pl_finding = uvec2(pl_instance + 1, floatBitsToUint(pl_ahead));
#endif
}
