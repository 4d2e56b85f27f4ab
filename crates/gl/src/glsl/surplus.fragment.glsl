// The added light among peeled layers that their mean colour has no room for.

layout(location = 0) out vec4 color;

void main() {
    vec4 sum = pl_read_peeled().sum;
    if (sum.a == 0.0) discard;
    color = vec4(sum.rgb - sum.a * pl_mean_color(sum), 0.0);
}
