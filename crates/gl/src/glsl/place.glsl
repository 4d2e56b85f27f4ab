// From a vertex's attributes to its place: in the mesh's space, the camera's and clip space.

in vec4 in_row_x;
in vec4 in_row_y;
in vec4 in_row_z;
in vec4 in_instance_color;

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

#if DISPLACED
void displace(inout Vertex vertex);
#endif

// That of the last vertex to be deformed.
vec4 pl_mesh_tangent;

// The vertex whose attributes are set, in the mesh's space, after all that deforms it.
Vertex pl_deformed_vertex(int index) {
    Vertex vertex = Vertex(in_position, vec3(0.0), vec2(0.0));
    pl_mesh_tangent = vec4(0.0);
#if NORMALS
    vertex.normal = in_normal;
#endif
#if UVS
    vertex.uv = in_uv;
#endif
#if TANGENTS
    pl_mesh_tangent = in_tangent;
#endif
#if POSED
    pl_deform(index, vertex.position, vertex.normal, pl_mesh_tangent);
#endif
#if DISPLACED
    displace(vertex);
#endif
    return vertex;
}

#if PULLED
Vertex pl_pulled_vertex(uint texel) {
    pl_pull_attributes(int(texel));
    return pl_deformed_vertex(int(texel) / pl_vertex_stride);
}
#endif

// A unit vector, from one of any length.
vec3 pl_direction(vec3 v) {
    return pl_safe_normalize(v / pl_max_component(abs(v)));
}

vec3 pl_transform_position(vec3 position) {
    return vec4(position, 1.0) * mat3x4(in_row_x, in_row_y, in_row_z);
}

vec3 pl_transform_normal(vec3 normal) {
    return pl_turn_normal(mat3x4(in_row_x, in_row_y, in_row_z), normal) * pl_handedness;
}

vec4 pl_project(vec3 position) {
    return pl_view_projection * vec4(position, 1.0);
}

#if SECTIONS
// How far rounding may have moved a point of the mesh's space on its way to the camera's.
float pl_rounding(vec3 position) {
    return IN_PLANE * dot(abs(vec4(position, 1.0)), abs(in_row_x) + abs(in_row_y) + abs(in_row_z));
}

// How far a point is inside a section plane. One that lies in the plane is only just kept, so that a
// face there is neither cut away nor speckled.
float pl_height(vec4 plane, vec3 position, float rounding) {
    float height = dot(plane, vec4(position, 1.0));
    // A place in the array that has no plane holds one with no normal.
    return abs(height) <= rounding && plane.xyz != vec3(0.0) ? 1e-30 : height;
}
#endif

#if LIFTED
// A point in clip space, brought nearer by the size of some pixels, and in the same place on screen.
vec4 pl_lifted(vec4 point, float pixels) {
    mat4 rows = transpose(pl_view_projection);
    // In the world, for each unit of w.
    float lift = pixels * pl_pixel.y / length(rows[1].xyz);
    if (pl_eye.w == 0.0) return vec4(point.xy, point.z + lift * length(rows[2].xyz), point.w);
    // All the points on a ray from the eye are multiples of one, plus that of the eye itself.
    vec4 nearer = mix(point, pl_view_projection[3], min(lift, 0.5));
    return nearer.z <= nearer.w ? nearer : point;
}
#endif
