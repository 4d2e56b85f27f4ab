// Where to sample a material's maps, and how normal maps bend a surface. For each map in use, the
// table of maps has declared the sampler pl_<field> and its coordinates pl_<field>_uv.

#if ANY_MAP
// Two rows of each map's UV transform, with its UV set in w.
uniform vec4 pl_map_transforms[2 * MAP_COUNT];

vec2 pl_map_uv(int map) {
    vec4 u_row = pl_map_transforms[2 * map];
    vec4 v_row = pl_map_transforms[2 * map + 1];
#if SECOND_UVS
    vec2 uv = mix(pl_uv, pl_second_uv, u_row.w);
#else
    vec2 uv = pl_uv;
#endif
    return vec3(uv, 1.0) * mat2x3(u_row.xyz, v_row.xyz);
}
#endif

#if POSITION_VARYING
// The steps along the surface to the next fragment right and up, scaled so that their products
// neither overflow nor underflow.
mat2x3 pl_position_derivatives() {
    vec3 right = dFdx(pl_position);
    vec3 up = dFdy(pl_position);
    return mat2x3(right, up) / pl_max_component(max(abs(right), abs(up)));
}
#endif

#if NORMAL_MAP || CLEARCOAT_NORMAL_MAP || ANISOTROPY
// Maps describe the front. A back face has its normal turned round already, and this turns it again.
#define pl_side (TWO_SIDED == 1 && !gl_FrontFacing ? -1.0 : 1.0)

// The tangent frame (TBN) of the surface's front: to the right in the image, up, and the normal.
mat3 pl_tangent_frame(vec3 normal, vec2 uv) {
#if TANGENTS
    vec3 tangent = pl_safe_normalize(pl_tangent.xyz - normal * dot(normal, pl_tangent.xyz));
    vec3 bitangent = cross(normal, tangent) * (pl_tangent.w < 0.0 ? -1.0 : 1.0);
#else
    // The ways in which u grows and v falls. They come from inverting the Jacobian of the UVs, and
    // as only directions are wanted, the sign of its determinant is enough.
    mat2x3 steps = pl_position_derivatives();
    vec2 uv_dx = dFdx(uv);
    vec2 uv_dy = dFdy(uv);
    float orientation = sign(uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x);
    vec3 u_grows = steps * vec2(uv_dy.y, -uv_dx.y) * orientation;
    vec3 v_falls = steps * vec2(uv_dy.x, -uv_dx.x) * orientation;
    vec3 tangent = pl_safe_normalize(u_grows - normal * dot(normal, u_grows));
    vec3 bitangent = cross(normal, tangent) * sign(dot(cross(normal, tangent), v_falls));
#endif
    return mat3(tangent, bitangent, normal);
}

vec3 pl_apply_normal_map(vec3 normal, sampler2D map, vec2 uv, float scale) {
    vec3 bent = texture(map, uv).xyz * 2.0 - 1.0;
    mat3 frame = pl_tangent_frame(pl_side * normal, uv);
    return pl_side * pl_safe_normalize(frame * vec3(bent.xy * scale, bent.z));
}
#endif
