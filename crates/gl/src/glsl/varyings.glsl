// What the fragment stage works out from the values that it is passed.

#if SECOND_UVS
#define pl_uv_of(set) mix(pl_uv, pl_second_uv, set)
#else
#define pl_uv_of(set) pl_uv
#endif

#if PASS_POSITION
// The steps along the surface to the next fragment right and up, scaled to a handy size.
mat2x3 pl_steps() {
    vec3 right = dFdx(pl_position), up = dFdy(pl_position);
    return mat2x3(right, up) / pl_largest(max(abs(right), abs(up)));
}
#endif
