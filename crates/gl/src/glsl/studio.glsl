// The built-in environment: a grey room with four soft boxes. It is a formula that can be blurred by
// any amount, so there is no picture to make, filter or upload.

// A soft box's share of the light from a direction. Its size and the blur are in 1 - cosine, and
// blurring spreads its light without changing the sum.
float pl_soft_box(vec3 direction, vec3 to_box, float size, float blur) {
    float spread = size + blur;
    float off = (1.0 - dot(direction, normalize(to_box))) / spread;
    float crisp = 1.0 - smoothstep(0.7, 1.3, off);
    return mix(crisp, exp(-off), min(3.0 * blur / size, 1.0)) / spread;
}

// The light from a direction, with +Y up. Its mean is 1.
float pl_studio_radiance(vec3 direction, float blur) {
    float horizon = 0.04 + 2.0 * sqrt(blur);
    float walls = mix(0.22, 0.62, smoothstep(-horizon, horizon, direction.y));
    return walls + 0.12 * direction.y / (1.0 + blur)
        + 0.58 * pl_soft_box(direction, vec3(-0.2, 0.62, 0.76), 0.05, blur)
        + 0.18 * pl_soft_box(direction, vec3(0.95, 0.25, 0.2), 0.07, blur)
        + 0.22 * pl_soft_box(direction, vec3(0.1, 0.55, -0.8), 0.04, blur)
        + 0.18 * pl_soft_box(direction, vec3(-0.95, 0.15, -0.25), 0.06, blur);
}

// The blur that gives the irradiance on a diffuse surface.
const float pl_diffuse_blur = 0.47;
