// Filtering with a cubic B-spline over 4x4 texels, in four bilinear taps. Along each axis, the spline's
// four weights fall into two pairs, and one tap between a pair's texels gives both.

struct pl_SplineTaps {
    vec2 low;
    vec2 high;
    vec2 low_weight;
};

pl_SplineTaps pl_spline_taps(vec2 uv, vec2 size) {
    vec2 texel = uv * size - 0.5;
    vec2 f = fract(texel);
    vec2 g = 1.0 - f;
    vec2 weight_0 = g * g * g / 6.0;
    vec2 weight_1 = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f);
    vec2 weight_3 = f * f * f / 6.0;
    vec2 low_weight = weight_0 + weight_1;
    vec2 low = (floor(texel) + (weight_1 / low_weight - 0.5)) / size;
    vec2 high = (floor(texel) + (weight_3 / (1.0 - low_weight) + 1.5)) / size;
    return pl_SplineTaps(low, high, low_weight);
}
