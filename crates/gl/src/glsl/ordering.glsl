// A blended fragment's part in putting its pixel's layers in order.

#if ORDERED
// The steps in depth to the next pixel right and up, taken before anything discards.
vec2 pl_depth_slope = vec2(0.0);

vec4 pl_premultiplied(vec4 color) {
    color = clamp(color, 0.0, 1.0);
    return vec4(color.rgb * color.a, ADDED == 1 ? 0.0 : color.a);
}

#if FRAGMENT_LISTS
void pl_store_fragment(vec4 color, vec2 slope, uint rank);

// Where two solids touch, a ray leaves the one before it enters the other, so a back wins a tie.
// Otherwise the later instance does.
void pl_order(inout vec4 color, float depth) {
    uint rank = uint(pl_instance) | (gl_FrontFacing ? 0u : 1u << 31);
    pl_store_fragment(pl_premultiplied(color), pl_depth_slope, rank);
    discard;
}
#else
#if PEELS
layout(location = 0) out uvec4 pl_new_peeled;
#endif

// The depth test allows nothing for rounding, so ties are broken by moving the winner a little nearer:
// a back, and then the later instance, as in a list.
float pl_untied(float depth) {
    float tie = (abs(pl_depth_slope.x) + abs(pl_depth_slope.y)) / 256.0 + 2e-7 * depth;
    float lateness = float(pl_instance - pl_blended.x) / float(pl_blended.y);
    return min(depth + tie * (8.0 * lateness + (gl_FrontFacing ? 0.0 : 10.0)), 1.0);
}

void pl_order(inout vec4 color, float depth) {
    pl_Peeled front = pl_read_peeled();
    depth = pl_untied(depth);
    bool is_behind = depth < front.depth || (depth == front.depth && pl_instance < front.instance);
#if PEELS
    if (front.layers > 0 && !is_behind || front.sum.a >= SOLID_ALPHA) discard;
    vec4 sum = front.sum + (1.0 - front.sum.a) * pl_premultiplied(color);
    pl_new_peeled = pl_pack_peeled(pl_Peeled(front.layers + 1, depth, pl_instance, sum));
    gl_FragDepth = depth;
#else
    bool is_unpeeled = front.layers == MAX_PEELS && is_behind;
    if (is_unpeeled != (BEHIND_PEELED == 1)) discard;
    if (!is_unpeeled && front.sum.a > 0.0) {
        if (ADDED == 1) discard;
        color.rgb = pl_mean_color(front.sum);
    }
#endif
}
#endif
#endif
