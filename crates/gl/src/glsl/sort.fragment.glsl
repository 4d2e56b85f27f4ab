// Sorts the fragments that cover one sample, and blends them from front to back.

// The most layers that are put in order. Those behind them are averaged.
const int max_layers = 16;

#if SORTED_SAMPLES > 0
// The depths of the opaque surfaces.
uniform sampler2DMS pl_texture;
#endif

layout(location = 0) out vec4 color;

void swap_if(bool swaps, inout float a, inout float b) {
    vec2 pair = swaps ? vec2(b, a) : vec2(a, b);
    a = pair.x;
    b = pair.y;
}

void swap_if(bool swaps, inout uint a, inout uint b) {
    uvec2 pair = swaps ? uvec2(b, a) : uvec2(a, b);
    a = pair.x;
    b = pair.y;
}

vec4 color_of(uint fragment) {
    uvec2 bits = pl_fragments[fragment].color;
    return vec4(unpackUnorm2x16(bits.x), unpackUnorm2x16(bits.y));
}

void main() {
    uint fragment = pl_fragment_index(pl_heads[pl_pixel_index()]);
    if (fragment == pl_end_of_list) discard;
#if SORTED_SAMPLES > 0
    uint sample_bit = 1u << gl_SampleID;
    vec2 offset = gl_SamplePosition - 0.5;
    float opaque_depth = texelFetch(pl_texture, ivec2(gl_FragCoord.xy), gl_SampleID).r;
#else
    uint sample_bit = 0xffu;
    vec2 offset = vec2(0.0);
    float opaque_depth = -1.0;
#endif

    // Constant indices keep these in registers.
    float depths[max_layers];
    uint ranks[max_layers];
    uint indices[max_layers];
    for (int i = 0; i < max_layers; i++) {
        depths[i] = -1e30;
        ranks[i] = 0u;
        indices[i] = pl_end_of_list;
    }
    vec4 rest = vec4(0.0);
    float rest_transmittance = 1.0;
    while (fragment != pl_end_of_list) {
        uvec2 link_and_depth = pl_fragments[fragment].link_and_depth;
        uvec2 slope_and_rank = pl_fragments[fragment].slope_and_rank;
        float center = uintBitsToFloat(link_and_depth.y);
        vec2 slope = unpackHalf2x16(slope_and_rank.x) * (center / pl_slope_scale);
        float depth = center + dot(slope, offset);
        uint rank = slope_and_rank.y;
        uint index = fragment;
        // Vertices snap to a grid, so faces that lie in one plane differ by a little of their slope.
        float tie = (abs(slope.x) + abs(slope.y)) / 64.0 + 5e-7 * center;
        bool is_seen = (link_and_depth.x & sample_bit) != 0u && depth + tie >= opaque_depth;
        fragment = link_and_depth.x >> 8;
        if (!is_seen) continue;

        bool is_inserted = false;
        for (int i = 0; i < max_layers; i++) {
            is_inserted = is_inserted || depth - depths[i] > (rank > ranks[i] ? -tie : tie);
            swap_if(is_inserted, depth, depths[i]);
            swap_if(is_inserted, rank, ranks[i]);
            swap_if(is_inserted, index, indices[i]);
        }
        if (index != pl_end_of_list) {
            vec4 own = color_of(index);
            rest += own;
            rest_transmittance *= 1.0 - own.a;
        }
    }

    color = vec4(0.0);
    while (indices[0] != pl_end_of_list) {
        color += (1.0 - color.a) * color_of(indices[0]);
        for (int i = 1; i < max_layers; i++) indices[i - 1] = indices[i];
        indices[max_layers - 1] = pl_end_of_list;
    }
    if (rest.a > 0.0) rest *= (1.0 - rest_transmittance) / rest.a;
    color += (1.0 - color.a) * rest;
}
