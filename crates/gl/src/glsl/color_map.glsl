// From a vertex's scalar to a fragment's colour. The scalar is interpolated and not the colour, so a
// large triangle passes through all the colours between those of its corners.

#if COLOR_MAPPED
uniform vec4 pl_color_map[2 + MAX_PALETTE_COLORS];
#define pl_lowest_scalar pl_color_map[0].x
#define pl_steps_per_unit pl_color_map[0].y
#define pl_last_step pl_color_map[0].z
#define pl_missing_color pl_color_map[1].rgb

// The step along the palette and 1, or two zeros where there is no value.
VARYING vec2 pl_palette_step;

#if SHADING_STAGE
vec3 pl_mapped_color() {
    float along = clamp(pl_palette_step.x / max(pl_palette_step.y, 0.5), 0.0, pl_last_step);
    int below = min(int(along), int(pl_last_step) - 1);
    vec3 color = mix(pl_color_map[2 + below].rgb, pl_color_map[3 + below].rgb, along - float(below));
    return pl_palette_step.y < 0.5 ? pl_missing_color : color;
}
#else
void pl_map_scalar(float scalar) {
    // isnan need not work, but a NaN's bits always tell.
    bool is_missing = (floatBitsToUint(scalar) & 0x7fffffffu) > 0x7f800000u;
    float along = clamp((scalar - pl_lowest_scalar) * pl_steps_per_unit, -1e9, 1e9);
    pl_palette_step = is_missing ? vec2(0.0) : vec2(along, 1.0);
}
#endif
#endif
