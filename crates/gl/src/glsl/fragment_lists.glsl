// Each pixel's blended fragments, as a linked list. This is GLSL 4.50.

layout(std430, binding = 0) buffer pl_Heads {
    // Fragments are numbered on from frame to frame. These are the next number, and this frame's first.
    uint pl_next_number;
    uint pl_first_number;
    uint pl_capacity;
    uint pl_width;
    // The rows that are being drawn.
    uint pl_first_row;
    uint pl_end_row;
    // The picture is 32 by 32 tiles of this size, and each that has fragments has its bit set.
    uvec2 pl_tile_size;
    uint pl_used_tiles[32];
    // The number of each pixel's last fragment.
    uint pl_heads[];
};

// The members are pairs, since a software rasteriser pays for each access.
struct pl_Fragment {
    // The index of the next fragment, over a bit for each sample that is covered. Then the bits of
    // the depth at the pixel's centre.
    uvec2 link_and_depth;
    // The slope of the depth, in two halves, as a share of it. Then the rank, which is higher for
    // what goes in front in a tie.
    uvec2 slope_and_rank;
    // Premultiplied by alpha, with 16 bits a channel.
    uvec2 color;
};

layout(std430, binding = 1) buffer pl_Fragments {
    pl_Fragment pl_fragments[];
};

// A lane that llvmpipe has masked off reads zeros, and must still come to the end.
const uint pl_end_of_list = 0u;

// It brings slopes into the range where halves are precise.
const float pl_slope_scale = 256.0;

uint pl_pixel_index() {
    return uint(gl_FragCoord.y) * pl_width + uint(gl_FragCoord.x);
}

// Indices count from 1. There is none for a fragment that did not fit, or for an earlier frame's, whose
// number wraps round.
uint pl_fragment_index(uint number) {
    uint before = number - pl_first_number;
    return before < pl_capacity ? before + 1u : pl_end_of_list;
}
