// Levels for the games' tests, as the command exports them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Level, readLevel } from "../src/play/world/level";
import type { Input, Simulation } from "../src/play/world/simulation";

const examples = process.env.MAPWRIGHT_EXAMPLES ?? "";
const program = join(process.env.MAPWRIGHT_BUILD ?? join(examples, "../build"), "mapwright");

// Some levels have textures, and node cannot decode them.
Object.assign(globalThis, { self: globalThis, createImageBitmap: async () => ({ width: 1, height: 1 }) });

export function generate(recipe: string, seed: number, ...settings: string[]) {
    const folder = mkdtempSync(join(tmpdir(), "mapwright-play-"));
    try {
        const [glb, json] = ["level.glb", "level.json"].map((name) => join(folder, name));
        const flags = ["--seed", String(seed), ...settings.flatMap((setting) => ["--set", setting]), "--instancing", "--quiet"];
        execFileSync(program, ["generate", join(examples, recipe), ...flags, "-o", glb, "-o", json], { stdio: "pipe" });
        return { glb: new Uint8Array(readFileSync(glb)).buffer, plan: JSON.parse(readFileSync(json, "utf8")).plan };
    } finally {
        rmSync(folder, { recursive: true });
    }
}

export function levelOf(recipe: string, seed: number, ...settings: string[]): Promise<Level> {
    const { glb, plan } = generate(recipe, seed, ...settings);
    return readLevel(glb, plan.options);
}

/** Plays until the game ends or `seconds` more have passed. */
export function play(game: Simulation, player: () => Input, seconds: number): void {
    for (const until = game.time + seconds; !game.outcome && game.time < until; ) game.step(player());
}

export function countOf(game: Simulation, cue: string): number {
    return game.happenings.filter((happening) => happening.cue === cue).length;
}
