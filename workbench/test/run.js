// Runs the tests that need no browser, *.test.ts, after bundling each with the source that it imports.
import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const wanted = process.argv[2] ?? "";
const tests = (await readdir(here)).filter((name) => name.endsWith(".test.ts") && name.includes(wanted));
const folder = await mkdtemp(join(tmpdir(), "mapwright-workbench-"));
try {
    await build({
        entryPoints: tests.map((name) => join(here, name)),
        outdir: folder,
        outExtension: { ".js": ".cjs" },
        bundle: true,
        platform: "node",
        loader: { ".css": "empty" },
        logLevel: "error",
    });
    const bundles = (await readdir(folder)).map((name) => join(folder, name));
    const env = { ...process.env, MAPWRIGHT_EXAMPLES: join(here, "../../examples") };
    process.exitCode = spawnSync(process.execPath, ["--test", ...bundles], { stdio: "inherit", env }).status ?? 1;
} finally {
    await rm(folder, { recursive: true });
}
