// Ground-truth ambient occlusion (GTAO): finds the horizons in a few slices through each pixel, and sums
// the sky between them. Each pixel of a 4x4 tile takes other slices, and a blur of that size joins them.

const int slices = 2;
const int steps = 10;

vec2 from_middle() {
    return gl_FragCoord.xy - vec2(textureSize(pl_opaque_depths, 0)) / 2.0;
}

// From the surface at one pixel to that at another, in sides of the first pixel, with z away from the eye.
vec3 step_to(ivec2 pixel, float own, ivec2 offset) {
    float other = pl_distance_at(pixel + offset);
    if (other == pl_nothing) return vec3(offset, 1e9);
    float growth = pl_has_perspective ? (other - own) / own : 0.0;
    return vec3(vec2(offset) + (from_middle() + vec2(offset)) * growth, (other - own) / pl_pixel_side_at(own));
}

// The step to the next pixel along an axis, from the side on which the surface goes on more smoothly.
vec3 tangent(ivec2 pixel, float own, ivec2 axis) {
    vec3 ahead = step_to(pixel, own, axis);
    vec3 behind = step_to(pixel, own, -axis);
    float bend_ahead = abs(step_to(pixel, own, 2 * axis).z - 2.0 * ahead.z);
    float bend_behind = abs(step_to(pixel, own, -2 * axis).z - 2.0 * behind.z);
    ivec2 last = textureSize(pl_opaque_depths, 0) - 1;
    bool is_ahead = any(lessThan(pixel - 2 * axis, ivec2(0)))
        || (all(lessThanEqual(pixel + 2 * axis, last)) && bend_ahead <= bend_behind);
    return is_ahead ? ahead : -behind;
}

// The cosine of the angle from the eye to the horizon on one side. In the open it is `lowest`.
float horizon(ivec2 pixel, float own, vec3 normal, vec3 to_eye, vec2 direction, float phase, float lowest) {
    float highest = lowest;
    for (int i = 0; i < steps; i++) {
        float share = (float(i) + phase) / float(steps);
        ivec2 offset = ivec2(round(direction * (1.5 + pl_radius * share * share)));
        if (pl_within_picture(pixel + offset) != pixel + offset) break;
        vec3 to_other = step_to(pixel, own, offset);
        float span = length(to_other);
        // Rounding, and the facets of a curved face, raise it a little.
        float weight = smoothstep(0.02, 0.12, (dot(to_other, normal) - 0.2) / span);
        // What is far in front is probably thin, and lets light round.
        weight *= 1.0 - smoothstep(0.5, 1.5, span / pl_radius);
        highest = max(highest, mix(lowest, dot(to_other, to_eye) / span, weight));
    }
    return highest;
}

// The light from the eye's direction to an angle, on a surface whose normal is at `tilt` in the slice.
float arc(float angle, float tilt) {
    return cos(tilt) + 2.0 * angle * sin(tilt) - cos(2.0 * angle - tilt);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = pl_distance_at(pixel);
    color = vec4(1.0);
    if (own == pl_nothing) return;

    vec3 normal = normalize(cross(tangent(pixel, own, ivec2(0, 1)), tangent(pixel, own, ivec2(1, 0))));
    vec3 to_eye = -normalize(vec3(from_middle() * (pl_has_perspective ? pl_pixel_side : 0.0), 1.0));
    int place = (pixel.x & 3) + 4 * (pixel.y & 3);
    float phase = fract(float(place) * 0.618034);
    float seen = 0.0;
    float whole = 0.0;
    for (int i = 0; i < slices; i++) {
        float turn = 3.1415927 * (float(i) + float(place) / 16.0) / float(slices);
        vec2 direction = vec2(cos(turn), sin(turn));
        vec3 across = normalize(vec3(direction, 0.0) - to_eye * dot(direction, to_eye.xy));
        vec2 projected = vec2(max(dot(normal, to_eye), 1e-3), dot(normal, across));
        float tilt = atan(projected.y, projected.x);
        for (float side = -1.0; side <= 1.0; side += 2.0) {
            float open = tilt + side * 1.5707963;
            float highest = horizon(pixel, own, normal, to_eye, side * direction, phase, cos(open));
            seen += length(projected) * arc(side * acos(min(highest, 1.0)), tilt);
            whole += length(projected) * arc(open, tilt);
        }
    }
    color = vec4(seen / whole);
}
