// Averages the ambient occlusion over a 4x4 tile, among pixels that are on about the same surface.
//
// On an outline, a pixel's samples are on two surfaces. So this is drawn once for each, at a depth between
// them, and the depth test gives each sample the shade of its own.

uniform sampler2D pl_texture;

// The gentler of the steps in distance to the pixels on either side.
float slope(ivec2 pixel, float own, ivec2 axis) {
    float ahead = pl_distance_at(pixel + axis) - own;
    float behind = own - pl_distance_at(pixel - axis);
    return abs(ahead) < abs(behind) ? ahead : behind;
}

// The surface at a pixel: its distance's slopes, and its distance.
vec3 plane_at(ivec2 pixel) {
    float own = pl_distance_at(pixel);
    if (own == pl_nothing) return vec3(0.0, 0.0, own);
    return vec3(slope(pixel, own, ivec2(1, 0)), slope(pixel, own, ivec2(0, 1)), own);
}

// How far the surface at an offset is from a pixel's plane, in pixels.
float off_plane(ivec2 pixel, vec3 plane, ivec2 offset) {
    float other = pl_distance_at(pixel + offset);
    return abs(other - dot(plane, vec3(offset, 1.0))) / pl_pixel_side_at(min(plane.z, other));
}

const float same_surface = 3.0;

float blurred(ivec2 pixel) {
    vec3 plane = plane_at(pixel);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 25; i++) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        // The first and last columns are the same place in the tile, and so are those rows.
        vec2 shares = mix(vec2(1.0), vec2(0.5), equal(abs(offset), ivec2(2)));
        float weight = off_plane(pixel, plane, offset) <= same_surface ? shares.x * shares.y : 0.0;
        sum += vec2(texelFetch(pl_texture, pl_within_picture(pixel + offset), 0).r, 1.0) * weight;
    }
    return sum.x / sum.y;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 plane = plane_at(pixel);
    ivec2 other = pixel;
    float widest = same_surface;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        float gap = off_plane(pixel, plane, offset);
        if (gap > widest) {
            widest = gap;
            other = pixel + offset;
        }
    }
    if (other == pixel && (FAR_SIDE == 1 || plane.z == pl_nothing)) discard;

    gl_FragDepth = other == pixel ? 0.0 : (pl_depth_at(pixel) + pl_depth_at(other)) / 2.0;
    bool is_far = plane.z > pl_distance_at(other);
    color = vec4(mix(1.0, blurred(is_far == (FAR_SIDE == 1) ? pixel : other), pl_strength));
}
