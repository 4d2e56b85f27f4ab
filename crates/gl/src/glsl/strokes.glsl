// Wide lines. Core GL has none, so each is a few triangles that are spread out on the screen.

#if STROKES
// What one vertex knows of its stroke, in camera-relative space.
struct pl_Stroke {
    // The end that the vertex is at, and the other.
    vec3 end;
    vec3 other;
    // How far along its strip each of those is, in the mesh's units.
    vec2 distances;
    bool is_drawn;
};

// The corners 0, 1 and 4 are at a stroke's first end, and 2, 3 and 5 at its second.
bool pl_is_second_end() {
    return (0x2c >> (gl_VertexID % CORNERS) & 1) == 1;
}

// Where the vertex lies from its end, in half widths: x across the line, and y beyond the end.
vec2 pl_stroke_corner() {
    int corner = gl_VertexID % CORNERS;
    return corner >= 4 ? vec2(0.0, 1.0) : vec2(1 - 2 * (corner % 2), 0.0);
}

// Whether the surface turns away from the eye at the edge from a to b. Its triangles' other corners
// are left and right. All are in the mesh's space, where small differences keep their digits.
bool pl_is_silhouette(vec3 a, vec3 b, vec3 left, vec3 right) {
    vec3 to_eye = pl_direction(pl_eye.xyz - pl_transform_position(a) * pl_eye.w);
    vec3 along = pl_direction(b - a);
    vec2 facing = vec2(dot(to_eye, pl_direction(pl_transform_normal(cross(along, left - a)))),
                       dot(to_eye, pl_direction(pl_transform_normal(cross(right - a, along)))));
    // A face that is seen edge on must not fall between the edges on either side of it.
    bvec2 is_front = greaterThan(facing, vec2(1e-4));
    return is_front.x != is_front.y;
}

#if CAP_OUTLINE
// The line along which the plane that is being capped crosses a triangle.
pl_Stroke pl_outline_stroke(uvec4 triangle, out Vertex vertex) {
    vec3 corners[3];
    vec3 heights;
    for (int i = 0; i < 3; i++) {
        vertex = pl_pulled_vertex(triangle[i]);
        corners[i] = pl_transform_position(vertex.position);
        heights[i] = pl_height(pl_capped_plane, corners[i], pl_rounding(vertex.position));
    }
    // Of the three sides, two are crossed or none is.
    bvec3 is_crossed = notEqual(lessThan(heights, vec3(0.0)), lessThan(heights.yzx, vec3(0.0)));
    vec3 shares = heights / mix(vec3(1.0), heights - heights.yzx, is_crossed);
    vec3 middle = mix(corners[1], corners[2], shares.y);
    vec3 first = is_crossed.x ? mix(corners[0], corners[1], shares.x) : middle;
    vec3 second = is_crossed.z ? mix(corners[2], corners[0], shares.z) : middle;
    bool is_second = pl_is_second_end();
    return pl_Stroke(is_second ? second : first, is_second ? first : second, vec2(0.0), any(is_crossed));
}
#endif

// A line of the mesh, or an edge of its triangles.
pl_Stroke pl_line_stroke(uvec4 line, out Vertex vertex) {
    bool is_second = pl_is_second_end();
#if SILHOUETTES
    vec3 left = pl_pulled_vertex(line.z).position;
    vec3 right = pl_pulled_vertex(line.w).position;
#endif
    // This end is pulled last, so that the attributes are left as its own.
    vec3 other = pl_pulled_vertex(is_second ? line.x : line.y).position;
    vertex = pl_pulled_vertex(is_second ? line.y : line.x);
    vec3 end = vertex.position;
    pl_Stroke stroke = pl_Stroke(pl_transform_position(end), pl_transform_position(other), vec2(0.0), true);
#if SILHOUETTES
    stroke.is_drawn = pl_is_silhouette(is_second ? other : end, is_second ? end : other, left, right);
#endif
#if DASHED
    stroke.distances = uintBitsToFloat(line.z) + vec2(is_second, !is_second) * distance(end, other);
#endif
    return stroke;
}

// The share of the way to the other end at which a stroke comes past the near plane. Behind the
// camera its width would turn inside out.
float pl_near_share(pl_Stroke stroke) {
    vec4 from = pl_project(stroke.end);
    vec4 to = pl_project(stroke.other);
    // Depth is reversed, so the near plane is where z = w.
    float short_by = from.z - from.w;
    float beyond_by = to.w - to.z;
    // The margin keeps rounding from leaving it behind the camera after all.
    return short_by > 0.0 && beyond_by > 0.0 ? short_by / (short_by + beyond_by) + 2e-7 : 0.0;
}

// How far the vertex lies from its end, in clip space.
vec2 pl_stroke_offset(vec4 end, vec4 other) {
    // The line's direction on the screen, found with no division by w, which may be negative.
    vec2 outward = pl_direction(vec3((end.xy * other.w - other.xy * end.w) / pl_pixel, 0.0)).xy;
    vec2 corner = pl_stroke_corner();
    vec2 offset = corner.x * vec2(-outward.y, outward.x) + corner.y * outward;
    return offset * pl_pixel * (0.5 * pl_line_width * end.w);
}
#endif
