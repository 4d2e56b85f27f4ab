// Adds a fragment to its pixel's list. It is a shader of its own, linked with the one that shades, so
// that a user's text is still GLSL 3.30.

layout(early_fragment_tests) in;

void pl_store_fragment(vec4 color, vec2 slope, uint rank) {
    uint row = uint(gl_FragCoord.y);
    if (row < pl_first_row || row >= pl_end_row) return;
    uint number = atomicAdd(pl_next_number, 1u);
    uint index = pl_fragment_index(number);
    if (index == pl_end_of_list) return;

    uvec2 tile = uvec2(gl_FragCoord.xy) / pl_tile_size;
    uint bit = 1u << tile.x;
    if ((pl_used_tiles[tile.y] & bit) == 0u) atomicOr(pl_used_tiles[tile.y], bit);

    uint next = pl_fragment_index(atomicExchange(pl_heads[pl_pixel_index()], number));
    uint link = next << 8 | uint(gl_SampleMaskIn[0]) & 0xffu;
    slope = clamp(slope * pl_slope_scale / max(gl_FragCoord.z, 1e-30), -6e4, 6e4);
    pl_fragments[index] = pl_Fragment(uvec2(link, floatBitsToUint(gl_FragCoord.z)),
                                      uvec2(packHalf2x16(slope), rank),
                                      uvec2(packUnorm2x16(color.rg), packUnorm2x16(color.ba)));
}
