// glTF's metallic-roughness model, its maps, and the Khronos PBR Neutral tone mapper.

#if PHYSICAL
// The factors; the rows that turn the world into the studio, with its colour in w; and two rows of
// each map's UV transform, with its UV set in w.
uniform vec4 pl_physical[12];
#define pl_metallic pl_physical[0].x
#define pl_roughness pl_physical[0].y
#define pl_normal_scale pl_physical[0].z
#define pl_occlusion_strength pl_physical[0].w

uniform sampler2D pl_metallic_roughness_map, pl_normal_map, pl_occlusion_map, pl_emissive_map;

#if MAPPED
vec2 pl_map_uv(int map) {
    vec4 u = pl_physical[4 + 2 * map], v = pl_physical[5 + 2 * map];
    return vec3(pl_uv_of(u.w), 1.0) * mat2x3(u.xyz, v.xyz);
}
#endif

#if NORMAL_MAP
// The normal of the surface's front, bent by the map.
vec3 pl_bumped(vec3 normal) {
    vec2 uv = pl_map_uv(1);
    vec3 bump = texture(pl_normal_map, uv).xyz * 2.0 - 1.0;
#if TANGENTS
    vec3 right = pl_unit(pl_tangent.xyz - normal * dot(normal, pl_tangent.xyz));
    vec3 up = cross(normal, right) * (pl_tangent.w < 0.0 ? -1.0 : 1.0);
#else
    // The ways in which u grows and v falls, from the changes between neighbouring fragments.
    mat2x3 steps = pl_steps();
    vec2 along = dFdx(uv), across = dFdy(uv);
    float side = sign(along.x * across.y - along.y * across.x);
    vec3 right = steps * vec2(across.y, -along.y) * side, up = steps * vec2(across.x, -along.x) * side;
    right = pl_unit(right - normal * dot(normal, right));
    up = cross(normal, right) * sign(dot(cross(normal, right), up));
#endif
    return pl_unit(mat3(right, up, normal) * vec3(bump.xy * pl_normal_scale, bump.z));
}
#endif

// What a light of intensity 1, which is π lux, adds to a surface.
vec3 pl_answer(Surface surface, vec3 to_light, float metallic, float alpha) {
    vec3 n = surface.normal, halfway = pl_unit(to_light + surface.to_eye);
    float lit = clamp(dot(n, to_light), 0.0, 1.0), seen = min(abs(dot(n, surface.to_eye)), 1.0);
    float aligned = clamp(dot(n, halfway), 0.0, 1.0), a2 = alpha * alpha;
    vec3 off = cross(n, halfway);
    float spread = dot(off, off) + aligned * aligned * a2;
    float visibility = 1.0 / ((lit + sqrt(mix(lit * lit, 1.0, a2))) * (seen + sqrt(mix(seen * seen, 1.0, a2))));
    float specular = a2 / max(spread * spread, 1e-20) * visibility;
    float grazing = pow(1.0 - min(abs(dot(surface.to_eye, halfway)), 0.999), 5.0);
    vec3 dielectric = mix(surface.color.rgb, vec3(specular), mix(0.04, 1.0, grazing));
    vec3 metal = specular * mix(surface.color.rgb, vec3(1.0), grazing);
    return mix(dielectric, metal, metallic) * lit;
}

vec3 pl_surroundings(Surface surface, float metallic, float roughness) {
    mat3 to_studio = mat3(pl_physical[1].xyz, pl_physical[2].xyz, pl_physical[3].xyz);
    float seen = min(abs(dot(surface.normal, surface.to_eye)), 1.0), alpha = roughness * roughness;
    // Brian Karis's fit to the share of even light that is reflected: a scale and a bias on f0.
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 share = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * seen)) * fit.x + fit.y) + fit.zw;
    vec3 f0 = mix(vec3(0.04), surface.color.rgb, metallic);
    // Light that bounces between microfacets is added back, or rough metal would be dark.
    vec3 reflected = max(f0 * share.x + share.y, 0.0) * (1.0 + f0 * (1.0 / (share.x + share.y) - 1.0));
    vec3 mirror = normalize(mix(reflect(-surface.to_eye, surface.normal), surface.normal, alpha * alpha));
    float blur = min(2.0 * alpha * alpha, pl_matt);
    vec3 scattered = surface.color.rgb * (1.0 - metallic) * (1.0 - reflected);
    vec3 light = reflected * pl_studio(mirror * to_studio, blur)
        + scattered * pl_studio(surface.normal * to_studio, pl_matt);
    return light * vec3(pl_physical[1].w, pl_physical[2].w, pl_physical[3].w);
}

// Keeps colours as they are, less the 4% that every surface reflects, until they near white.
vec3 pl_tone_map(vec3 color) {
    const float knee = 0.76, bleaching = 0.15;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = pl_largest(color);
    if (peak < knee) return color;
    float fitted = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(fitted), color * (fitted / peak), 1.0 / (bleaching * (peak - fitted) + 1.0));
}

vec3 pl_physically(Surface surface) {
    float metallic = pl_metallic, roughness = pl_roughness, open = 1.0;
#if METALLIC_ROUGHNESS_MAP
    vec4 texel = texture(pl_metallic_roughness_map, pl_map_uv(0));
    metallic *= texel.b, roughness *= texel.g;
#endif
#if NORMAL_MAP
    float side = TWO_SIDED == 1 && !gl_FrontFacing ? -1.0 : 1.0;
    surface.normal = side * pl_bumped(side * surface.normal);
#endif
#if PACKED_OCCLUSION
    open = mix(1.0, texel.r, pl_occlusion_strength);
#elif OCCLUSION_MAP
    open = mix(1.0, texture(pl_occlusion_map, pl_map_uv(2)).r, pl_occlusion_strength);
#endif
#if EMISSIVE_MAP
    surface.emissive *= texture(pl_emissive_map, pl_map_uv(3)).rgb;
#endif
    vec3 sum = surface.emissive + open * pl_surroundings(surface, metallic, roughness);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        Light light = light_at(i, surface.position);
        // In a perfect mirror a lamp would have no size.
        sum += light.color * pl_answer(surface, light.direction, metallic, max(roughness * roughness, 2e-3));
    }
    return pl_tone_map(min(sum, 1e18));
}
#endif
