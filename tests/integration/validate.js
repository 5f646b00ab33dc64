// validate.js FILE...: prints, as JSON, what the Khronos validator finds in each .glb or .gltf.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import process from "node:process";
import validator from "gltf-validator";

async function readBytes(path) {
  return new Uint8Array(await readFile(path));
}

const findings = {};
for (const path of process.argv.slice(2)) {
  const report = await validator.validateBytes(await readBytes(path), {
    maxIssues: 0,
    externalResourceFunction: (uri) => readBytes(join(dirname(path), decodeURIComponent(uri))),
  });
  findings[path] = report.issues.messages;
}
process.stdout.write(JSON.stringify(findings));
