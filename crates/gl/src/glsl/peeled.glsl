// What depth peeling has found at a pixel so far. It is kept in integers, since GLES 3.0 cannot draw
// floats.

uniform highp usampler2D pl_peeled;

struct pl_Peeled {
    int layers;
    // Those of the last layer.
    float depth;
    int instance;
    // All the layers, blended from front to back, and premultiplied by alpha.
    vec4 sum;
};

// Added light can take a sum past 1.
const vec4 pl_sum_scale = vec4(vec3(65535.0 / 2.0), 65535.0);

pl_Peeled pl_read_peeled() {
    uvec4 texel = texelFetch(pl_peeled, ivec2(gl_FragCoord.xy), 0);
    vec4 sum = vec4(texel.zw >> 16, texel.zw & 0xffffu) / pl_sum_scale;
    return pl_Peeled(int(texel.x & 0x1fu), uintBitsToFloat(texel.y), int(texel.x >> 5), sum);
}

uvec4 pl_pack_peeled(pl_Peeled peeled) {
    uvec4 sum = uvec4(min(peeled.sum * pl_sum_scale + 0.5, 65535.0));
    return uvec4(peeled.instance << 5 | peeled.layers, floatBitsToUint(peeled.depth), sum.xy << 16 | sum.zw);
}

// The one colour that, with the layers' own alphas, comes nearest to their sum.
vec3 pl_mean_color(vec4 sum) {
    return min(sum.rgb / max(sum.a, 1e-6), 1.0);
}
