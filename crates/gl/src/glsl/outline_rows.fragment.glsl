// How many pixels along its row each one is from the nearest that an id buffer has anything in.

uniform highp usampler2D pl_texture;
layout(location = 0) out uvec2 gap;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int last = textureSize(pl_texture, 0).x - 1;
    int nearest = ROW_REACH + 1;
    for (int x = -ROW_REACH; x <= ROW_REACH; x++) {
        uint id = texelFetch(pl_texture, ivec2(clamp(pixel.x + x, 0, last), pixel.y), 0).x;
        nearest = id == 0u ? nearest : min(nearest, abs(x));
    }
    gap = uvec2(nearest, 0);
}
