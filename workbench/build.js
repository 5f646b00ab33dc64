// build.js FOLDER: bundles the page into FOLDER, which `mapwright serve` then serves.
import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = process.argv[2];

await mkdir(folder, { recursive: true });
await build({
    entryPoints: { workbench: join(here, "src/main.ts") },
    outdir: folder,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    logLevel: "warning",
});
await copyFile(join(here, "src/index.html"), join(folder, "index.html"));
