// The lines that lie within a cap: its hatching, and its outline where it meets another cap.

#if CAP_LINES
// How much of a pixel a line covers whose middle is so many pixels away.
float pl_line_coverage(float pixels, float width) {
    return clamp(0.5 * width + 0.5 - pixels, 0.0, min(width, 1.0));
}

vec3 pl_add_cap_lines(vec3 color) {
    float coverage = 0.0;
    if (pl_hatch_spacing > 0.0) {
        float lines = dot(gl_FragCoord.xy, pl_hatch_normal) / pl_hatch_spacing;
        coverage = pl_line_coverage(abs(lines - round(lines)) * pl_hatch_spacing, pl_hatch_width);
    }
    for (int i = 0; i < MAX_SECTIONS; i++) {
        float height = dot(pl_sections[i], vec4(pl_position, 1.0));
        float slope = max(length(vec2(dFdx(height), dFdy(height))), 1e-30);
        coverage = max(coverage, pl_line_coverage(height / slope, pl_outline_width));
    }
    return mix(color, pl_inked(pl_cap_ink, pl_color.rgb), coverage);
}
#endif
