// Wide lines. Core GL has none, so each is a few triangles that are spread out on the screen.

#if STROKES
// Clips a stroke's end to the near plane, since behind the camera its width turns inside out.
vec3 pl_clip_to_near_plane(vec3 end, vec3 other) {
    vec4 from = pl_view_projection * vec4(end, 1.0);
    vec4 to = pl_view_projection * vec4(other, 1.0);
    // Depth is reversed, so the near plane is where z = w.
    float short_by = from.z - from.w;
    float beyond_by = to.w - to.z;
    // The margin keeps rounding from leaving it behind the camera after all.
    float share = short_by / (short_by + beyond_by) + 2e-7;
    return short_by > 0.0 && beyond_by > 0.0 ? mix(end, other, share) : end;
}

// How far a corner lies from its end, in clip space. The corner is in half widths: x across the
// line, and y beyond the end.
vec2 pl_stroke_offset(vec2 corner, vec4 end, vec4 other) {
    // The line's direction on the screen, found with no division by w, which may be negative.
    vec2 outward = (end.xy * other.w - other.xy * end.w) / pl_pixel;
    outward /= pl_max_component(vec3(abs(outward), 0.0));
    outward = pl_safe_normalize(vec3(outward, 0.0)).xy;
    vec2 offset = corner.x * vec2(-outward.y, outward.x) + corner.y * outward;
    return offset * pl_pixel * (0.5 * pl_line_width * end.w);
}
#endif
