// Textures that are read like arrays.

uvec4 pl_fetch(highp usampler2D data, int index) {
    uint texel = uint(index);
    uint width = uint(DATA_TEXTURE_WIDTH);
    return texelFetch(data, ivec2(texel % width, texel / width), 0);
}

vec4 pl_fetch_floats(highp usampler2D data, int index) {
    return uintBitsToFloat(pl_fetch(data, index));
}
