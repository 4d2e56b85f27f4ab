// Validates each file that is named, and prints a JSON object of each file's errors.

import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const ERROR = 0;

async function errorsIn(file) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  const errors = issues.messages.filter(({ severity }) => severity === ERROR);
  return errors.map(({ code, pointer, message }) => `${code} at ${pointer}: ${message}`);
}

const errors = {};
for (const file of process.argv.slice(2)) {
  errors[file] = await errorsIn(file).catch((refusal) => [String(refusal)]);
}
console.log(JSON.stringify(errors));
