// Taps that fill a disc evenly, as the seeds of a sunflower do.

// A rotation by the golden angle.
const mat2 pl_golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// A direction that differs as much as it can between neighbouring pixels, by the R2 sequence.
vec2 pl_random_direction() {
    float angle = 6.2831853 * fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    return vec2(cos(angle), sin(angle));
}
