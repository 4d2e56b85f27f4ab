// The terms of the microfacet BRDF that glTF specifies. Alpha is the square of the roughness.

#if PHYSICAL
// What the BRDF needs to know of a fragment, besides its base colour.
struct pl_Brdf {
    float metallic;
    float roughness;
    // What a dielectric reflects head on, and at a grazing angle.
    vec3 dielectric_f0;
    float dielectric_f90;
};

float pl_n_dot_v(vec3 normal, vec3 to_eye) {
    return min(abs(dot(normal, to_eye)), 1.0);
}

// What a boundary between two indices of refraction reflects head on.
#define pl_fresnel_f0(one, other) (((one) - (other)) * ((one) - (other)) / (((one) + (other)) * ((one) + (other))))

// The alpha for a lamp, which in a perfect mirror would have no size.
float pl_lamp_alpha(float roughness) {
    return max(roughness * roughness, 2e-3);
}

// The GGX (Trowbridge-Reitz) distribution of normals, times pi.
float pl_distribution_ggx(vec3 normal, vec3 halfway, float alpha_squared) {
    float n_dot_h = clamp(dot(normal, halfway), 0.0, 1.0);
    // This is 1 - n_dot_h^2, without the cancellation that would spoil a tight highlight.
    vec3 n_cross_h = cross(normal, halfway);
    float denominator = dot(n_cross_h, n_cross_h) + n_dot_h * n_dot_h * alpha_squared;
    return alpha_squared / max(denominator * denominator, 1e-20);
}

// Smith's separable masking and shadowing for GGX, divided by 4 n_dot_l n_dot_v.
float pl_visibility_smith(float n_dot_l, float n_dot_v, float alpha_squared) {
    float shadowing = n_dot_l + sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha_squared));
    float masking = n_dot_v + sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha_squared));
    return 1.0 / (shadowing * masking);
}

// The specular lobe without its Fresnel term, times pi n_dot_l.
float pl_specular_lobe(vec3 normal, vec3 to_eye, vec3 to_light, float alpha) {
    float n_dot_l = clamp(dot(normal, to_light), 0.0, 1.0);
    return pl_distribution_ggx(normal, pl_safe_normalize(to_light + to_eye), alpha * alpha)
        * pl_visibility_smith(n_dot_l, pl_n_dot_v(normal, to_eye), alpha * alpha) * n_dot_l;
}

// Schlick's approximation to the Fresnel reflectance.
vec3 pl_fresnel_schlick(vec3 f0, float f90, float v_dot_h) {
    return mix(f0, vec3(f90), pow(1.0 - min(v_dot_h, 0.999), 5.0));
}

// The share of even light that GGX reflects, by Brian Karis's fit to the split-sum DFG term.
vec3 pl_environment_brdf(vec3 f0, float f90, float roughness, float n_dot_v) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * n_dot_v)) * fit.x + fit.y;
    vec2 dfg = vec2(-1.04, 1.04) * grazing + fit.zw;
    vec3 single_scattering = max(f0 * dfg.x + f90 * dfg.y, 0.0);
    // Light that bounces between microfacets is added back, or rough metal would be dark.
    return single_scattering * (1.0 + f0 * (1.0 / (dfg.x + dfg.y) - 1.0));
}

// A dielectric's diffuse light is dimmed evenly, by the most that any channel reflects, so that a
// tinted reflection does not leave the opposite tint behind.
#if SPECULAR || IRIDESCENCE
#define pl_untinted(reflectance) vec3(pl_max_component(reflectance))
#else
#define pl_untinted(reflectance) (reflectance)
#endif
#endif
