// KHR_materials_sheen: the light that a cloth's fibres scatter, by Conty and Kulla's "Charlie" lobe.

#if SHEEN
struct pl_Sheen {
    vec3 color;
    float alpha;
    // The share of even light that white fibres scatter towards the eye.
    float albedo;
} pl_sheen;

// A least-squares fit to the integral of the lobe below. From a roughness of 0.3 up, it is good to 0.04.
float pl_sheen_albedo(float n_dot_v, float roughness) {
    const mat3x4 fit = mat3x4(-0.4914, 0.6244, -0.0149, 0.0633,
                              -0.9071, -0.4351, 0.0092, -0.1864,
                              -4.4815, 8.4197, -4.3361, -0.1011);
    float alpha = roughness * roughness;
    vec3 terms = vec4(1.0, roughness, alpha, 1.0 / (alpha + 0.02)) * fit;
    return min(exp(dot(terms, vec3(1.0, sqrt(n_dot_v), n_dot_v * n_dot_v))), 1.0);
}

void pl_read_sheen(Surface surface) {
    vec3 color = pl_sheen_color_factor;
    float roughness = pl_sheen_roughness_factor;
#if SHEEN_COLOR_MAP
    color *= texture(pl_sheen_color_map, pl_sheen_color_map_uv).rgb;
#endif
#if SHEEN_ROUGHNESS_MAP
    roughness *= texture(pl_sheen_roughness_map, pl_sheen_roughness_map_uv).a;
#endif
    // Any smoother, and the sheen is a line that no pixel holds.
    roughness = max(roughness, 0.07);
    float albedo = pl_sheen_albedo(pl_n_dot_v(surface.normal, surface.to_eye), roughness);
    pl_sheen = pl_Sheen(color, roughness * roughness, albedo);
}

// What is seen of some light from below the fibres, with what white ones would scatter.
vec3 pl_sheened(vec3 below, vec3 scattered) {
    return below * (1.0 - pl_max_component(pl_sheen.color) * pl_sheen.albedo) + pl_sheen.color * scattered;
}

float pl_sheen_log_lambda(float cosine) {
    float smoothness = (1.0 - pl_sheen.alpha) * (1.0 - pl_sheen.alpha);
    vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    return fit.x / (1.0 + fit.y * pow(cosine, fit.z)) + fit.w * cosine + mix(-4.32054, -4.85967, smoothness);
}

// How much the fibres hide one another from a direction.
float pl_sheen_lambda(float cosine) {
    float near_side = pl_sheen_log_lambda(max(min(cosine, 1.0 - cosine), 1e-6));
    return exp(cosine < 0.5 ? near_side : 2.0 * pl_sheen_log_lambda(0.5) - near_side);
}

// The lobe, times pi n_dot_l.
vec3 pl_sheen_direct(Surface surface, vec3 to_light) {
    float n_dot_l = min(dot(surface.normal, to_light), 1.0);
    if (n_dot_l <= 0.0) return vec3(0.0);
    float n_dot_v = max(pl_n_dot_v(surface.normal, surface.to_eye), 1e-3);
    float n_dot_h = dot(surface.normal, pl_safe_normalize(to_light + surface.to_eye));
    float power = 0.5 / pl_sheen.alpha;
    float distribution = (1.0 + power) * pow(max(1.0 - n_dot_h * n_dot_h, 1e-7), power);
    return vec3(distribution / (4.0 * n_dot_v * (1.0 + pl_sheen_lambda(n_dot_v) + pl_sheen_lambda(n_dot_l))));
}

vec3 pl_sheen_environment(Surface surface) {
    return pl_sheen.albedo * pl_environment_diffuse(surface.normal);
}
#else
#define pl_sheened(below, scattered) (below)
#endif
