// Reading the copy of the depth buffer that is made once the opaque surfaces are drawn.

#if OPAQUE_DEPTH
uniform sampler2D pl_opaque_depths;
#endif

#if CUSTOM
// How far in front of the camera's plane the opaque surface at this pixel is.
float opaque_depth() {
#if OPAQUE_DEPTH
    float depth = texelFetch(pl_opaque_depths, ivec2(gl_FragCoord.xy), 0).r;
    if (depth > 0.0) {
        float scaled = depth - pl_depth.y;
        return pl_eye.w > 0.0 ? pl_depth.x / scaled : scaled / pl_depth.x;
    }
#endif
    return 1e30;
}
#endif
