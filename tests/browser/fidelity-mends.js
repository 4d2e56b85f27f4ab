// Where three.js departs from glTF's formulas, and how to make it follow them. If a model is near only
// to the mended three.js, then these are what the two programs differ by.

import { ShaderChunk } from "three";

// KHR_materials_sheen's own visibility term, and its lobe's albedo by the midpoint rule.
const SHEEN = `
float sheenCurve(float x, float alpha) {
  float t = pow2(1.0 - alpha);
  return mix(21.5473, 25.3245, t) / (1.0 + mix(3.82987, 3.32435, t) * pow(max(x, 1e-6), mix(0.19823, 0.16801, t)))
    + mix(-1.9776, -1.27393, t) * x + mix(-4.32054, -4.85967, t);
}
float sheenLambda(float x, float alpha) {
  return exp(x < 0.5 ? sheenCurve(x, alpha) : 2.0 * sheenCurve(0.5, alpha) - sheenCurve(1.0 - x, alpha));
}
float sheenVisibility(float v, float l, float roughness) {
  return 1.0 / max(4.0 * v * l * (1.0 + sheenLambda(v, pow2(roughness)) + sheenLambda(l, pow2(roughness))), 1e-6);
}
float sheenIntegral(float v, float roughness) {
  const float steps = 12.0;
  float sum = 0.0;
  for (float l = 0.5 / steps; l < 1.0; l += 1.0 / steps) {
    float weight = sheenVisibility(v, l, roughness) * l;
    for (float turn = 0.5 * PI / steps; turn < PI; turn += PI / steps) {
      vec3 toLight = vec3(sqrt(1.0 - l * l) * vec2(cos(turn), sin(turn)), l);
      sum += weight * D_Charlie(roughness, normalize(toLight + vec3(sqrt(1.0 - v * v), 0.0, v)).z);
    }
  }
  return saturate(sum * 2.0 * PI / (steps * steps));
}
`;

// KHR_materials_transmission's BTDF, which is the specular lobe of a light that is mirrored in the surface.
const LIGHT_FROM_BEHIND = `
#ifdef USE_TRANSMISSION
  vec3 mirrored = reflect(directLight.direction, geometryNormal);
  vec3 between = normalize(mirrored + geometryViewDir);
  float facing = saturate(dot(geometryNormal, mirrored));
  float width = pow2(material.roughness);
  lightFromBehind += directLight.color * facing * material.diffuseContribution
    * (1.0 - F_Schlick(material.specularColor, material.specularF90, saturate(dot(geometryViewDir, between))))
    * D_GGX(width, saturate(dot(geometryNormal, between)))
    * V_GGX_SmithCorrelated(width, facing, saturate(dot(geometryNormal, geometryViewDir)));
#endif
`;

function replace(chunk, old, text) {
  const mended = ShaderChunk[chunk].replace(old, text);
  if (mended === ShaderChunk[chunk]) throw new Error(`three.js's ${chunk} has no ${old}`);
  ShaderChunk[chunk] = mended;
}

export function mend() {
  const physical = "lights_physical_pars_fragment";
  // It roughens a surface by how fast its normal turns from pixel to pixel.
  replace("lights_physical_fragment", "material.roughness += geometryRoughness;", "");

  // It lightens the occlusion by a surface's colour and gloss.
  replace("aomap_fragment", /compute\w+Occlusion\(.*\);/g, "ambientOcclusion;");

  // Its sheen has the simpler visibility term, of which the extension says that it does not conserve energy.
  replace(physical, "float V_Neubelt(", `${SHEEN}$&`);
  replace(physical, "V_Neubelt( dotNV, dotNL )", "sheenVisibility(dotNV, dotNL, sheenRoughness)");
  replace(physical, /IBLSheenBRDF\( geometryNormal, ([\w.]+),/g, "sheenIntegral(saturate(dot(geometryNormal, $1)),");

  // A lamp does not shine through its glass.
  replace(physical, /void RE_Direct_Physical\(.*\{/, `vec3 lightFromBehind = vec3(0.0);\n$&${LIGHT_FROM_BEHIND}`);
  replace("transmission_fragment", "transmitted.rgb", "transmitted.rgb + lightFromBehind");
}
