// Averages the ambient occlusion over a 4x4 tile, among pixels that are on about the same surface.

uniform sampler2D pl_texture;

// The gentler of the steps in distance to the pixels on either side.
float slope(ivec2 pixel, float own, ivec2 axis) {
    float ahead = pl_distance_at(pixel + axis) - own;
    float behind = own - pl_distance_at(pixel - axis);
    return abs(ahead) < abs(behind) ? ahead : behind;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = pl_distance_at(pixel);
    if (own == pl_nothing) discard;

    vec2 slopes = vec2(slope(pixel, own, ivec2(1, 0)), slope(pixel, own, ivec2(0, 1)));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 25; i++) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        ivec2 at = clamp(pixel + offset, ivec2(0), textureSize(pl_texture, 0) - 1);
        float off_plane = abs(pl_distance_at(at) - own - dot(slopes, vec2(offset)));
        // The first and last columns are the same place in the tile, and so are those rows.
        vec2 shares = mix(vec2(1.0), vec2(0.5), equal(abs(offset), ivec2(2)));
        float weight = off_plane <= 4.0 * pl_pixel_side_at(own) ? shares.x * shares.y : 0.0;
        sum += vec2(texelFetch(pl_texture, at, 0).r, 1.0) * weight;
    }
    float open = sum.x / sum.y;
    color = vec4(mix(1.0, open, pl_strength));
}
