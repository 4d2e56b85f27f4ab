// Morphs and skins a vertex. Both tables are textures, which hold any number of joints and targets.

#if POSED
// For each instance its joints' start and count and its morphs' start and end, then those.
uniform highp usampler2D pl_poses;
// A stretch of one value for each vertex: its influences, then each channel of each morph target.
uniform highp usampler2D pl_shapes;
// The first instance's pose, and the mesh's numbers of vertices, of channels and of targets.
uniform ivec4 pl_pose;

uvec4 pl_entry(highp usampler2D table, int index) {
    return texelFetch(table, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

vec4 pl_floats(highp usampler2D table, int index) {
    return uintBitsToFloat(pl_entry(table, index));
}

void pl_deform(int vertex, inout vec3 position, inout vec3 normal, inout vec4 tangent) {
    ivec4 pose = ivec4(pl_entry(pl_poses, pl_pose.x + gl_InstanceID));
#if MORPHED
    for (int i = pose.z; i < pose.w; i++) {
        uvec4 morph = pl_entry(pl_poses, i);
        if (morph.x >= uint(pl_pose.w)) continue;
        float weight = uintBitsToFloat(morph.y);
        int first = (1 + int(morph.x) * pl_pose.z) * pl_pose.y + vertex;
        position += weight * pl_floats(pl_shapes, first).xyz;
        if (pl_pose.z > 1) normal += weight * pl_floats(pl_shapes, first + pl_pose.y).xyz;
        if (pl_pose.z > 2) tangent.xyz += weight * pl_floats(pl_shapes, first + 2 * pl_pose.y).xyz;
    }
#endif
    if (pose.y == 0) return;

    uvec4 influences = pl_entry(pl_shapes, vertex);
    ivec4 joints = pose.x + 3 * min(ivec4(influences >> 16), pose.y - 1);
    vec4 weights = vec4(influences & 0xffffu);
    weights /= dot(weights, vec4(1.0));
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < INFLUENCES; i++) {
        rows += weights[i] * mat3x4(pl_floats(pl_poses, joints[i]),
                                    pl_floats(pl_poses, joints[i] + 1),
                                    pl_floats(pl_poses, joints[i] + 2));
    }
    position = vec4(position, 1.0) * rows;
    mat3 cofactors = pl_cofactors(rows);
    float handedness = dot(cofactors[0], rows[0].xyz) < 0.0 ? -1.0 : 1.0;
    normal = pl_unit(normal * cofactors * handedness);
    tangent = vec4(vec4(tangent.xyz, 0.0) * rows, tangent.w * handedness);
}
#endif
