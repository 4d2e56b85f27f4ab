// Where the lights are kept, and which to go through. `pl_for_each_light(i, position)` heads a loop over
// those that may reach a position.

#if LIGHT_GRID
// One row: the slices' depths, then a set of lights for each column, row and slice, then the lights.
uniform highp usampler2D pl_light_grid;

uvec4 pl_grid_texel(int index) {
    return texelFetch(pl_light_grid, ivec2(index, 0), 0);
}

pl_Light pl_light(int i) {
    int start = 1 + 6 * GRID_CELLS + 4 * i;
    return pl_Light(uintBitsToFloat(pl_grid_texel(start)), uintBitsToFloat(pl_grid_texel(start + 1)),
                    uintBitsToFloat(pl_grid_texel(start + 2)), uintBitsToFloat(pl_grid_texel(start + 3)));
}

// A bit for each light, counting from the first.
struct pl_LightSet {
    uvec4 low;
    uvec4 high;
    int first;
};

pl_LightSet pl_lights_near(vec3 position) {
    vec4 clip = pl_view_projection * vec4(position, 1.0);
    vec2 slices = uintBitsToFloat(pl_grid_texel(0).xy);
    float depth = pl_eye.w * clip.w - dot(pl_eye.xyz, position);
    vec3 share = vec3(clip.xy / clip.w * 0.5 + 0.5, sqrt(max(depth - slices.x, 0.0) * slices.y));
    ivec3 cell = ivec3(clamp(share * float(GRID_CELLS), 0.0, float(GRID_CELLS - 1)));
    ivec3 at = 1 + 2 * (cell + GRID_CELLS * ivec3(0, 1, 2));
    return pl_LightSet(pl_grid_texel(at.x) & pl_grid_texel(at.y) & pl_grid_texel(at.z),
                       pl_grid_texel(at.x + 1) & pl_grid_texel(at.y + 1) & pl_grid_texel(at.z + 1), 0);
}

// Takes the first light out of a set. If there is none, it is negative.
int pl_take_light(inout pl_LightSet lights) {
    while (lights.low.x == 0u && (lights.low | lights.high) != uvec4(0u)) {
        lights = pl_LightSet(uvec4(lights.low.yzw, lights.high.x), uvec4(lights.high.yzw, 0u), lights.first + 32);
    }
    uint bit = lights.low.x & (~lights.low.x + 1u);
    lights.low.x ^= bit;
    // The exponent of a power of two is its bit's place.
    return bit == 0u ? -1 : lights.first + (floatBitsToInt(float(bit)) >> 23) - 127;
}

#define pl_for_each_light(i, position) pl_LightSet pl_rest = pl_lights_near(position); for (int i = pl_take_light(pl_rest); i >= 0; i = pl_take_light(pl_rest))
#else
#define pl_light(i) pl_lights[i]

// A constant count lets the compiler unroll the loop.
#if CULLED_LIGHTS
#define pl_for_each_light(i, position) for (int i = 0; i < pl_lights_in_view.x; i++)
#else
#define pl_for_each_light(i, position) for (int i = 0; i < LIGHT_COUNT; i++)
#endif
#endif
