// Caverns for the tests: those that the command makes, and rough ones that no generator would.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TileMap } from "../src/service/types";

export const examples = process.env.MAPWRIGHT_EXAMPLES ?? "";
export const program = join(process.env.MAPWRIGHT_BUILD ?? join(examples, "../build"), "mapwright");

export function inFolder<Result>(use: (folder: string) => Result): Result {
    const folder = mkdtempSync(join(tmpdir(), "mapwright-flat-"));
    try {
        return use(folder);
    } finally {
        rmSync(folder, { recursive: true });
    }
}

export function generated(recipe: string, seed: number, ...settings: string[]): TileMap {
    const [{ plan }, tiled] = inFolder((folder) => {
        const files = ["level.json", "level.tmj"].map((name) => join(folder, name));
        const flags = [...settings.flatMap((setting) => ["--set", setting]), ...files.flatMap((file) => ["-o", file])];
        execFileSync(program, ["generate", join(examples, recipe), "--seed", String(seed), "--quiet", ...flags], { stdio: "pipe" });
        return files.map((file) => JSON.parse(readFileSync(file, "utf8")));
    });
    const property = (name: string): string => tiled.properties.find((each) => each.name === name).value;
    const objects = tiled.layers[1].objects.map(({ type, name, x, y, width, height, properties }) => {
        return { id: properties[0].value, type, name, x: x / 32, y: y / 32, width: width / 32, height: height / 32 };
    });
    const rooms = property("rooms").split("; ").slice(1).map((room) => {
        const [x, y, width, height] = room.split(" ")[1].split(",").map(Number);
        return { id: room.split(" ")[0], x, y, width, height };
    });
    const { movement, jump_height, jump_distance } = plan.options;
    return { columns: tiled.width, rows: tiled.height, tiles: plan.tiles, objects, rooms, movement, jump_height, jump_distance, solution: property("solution") };
}

export function randomFrom(seed: number): () => number {
    let state = seed * 7919 + 1;
    return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** S, G, K, D and C in the rows are the start, the goal, a key, its gate and a collectible. */
export function drawn(rows: string[], rest: Partial<TileMap> = {}): TileMap {
    const types = { S: "start", G: "goal", K: "key", D: "gate", C: "collectible" };
    const objects = rows.flatMap((row, y) =>
        [...row].flatMap((letter, x) => (types[letter] ? [{ id: `${letter}${x}_${y}`, type: types[letter], name: "KD".includes(letter) ? "key1" : "", x, y, width: 1, height: 1 }] : [])),
    );
    const tiles = rows.map((row) => row.replace(/[A-Z]/g, "."));
    return { columns: rows[0].length, rows: rows.length, tiles, objects, rooms: [], movement: "flip", jump_height: 3, jump_distance: 5, solution: "", ...rest };
}

/** Scattered rock and hazards, with every sort of narrow gap. */
export function rough(seed: number, rest: Partial<TileMap>): TileMap {
    const random = randomFrom(seed);
    const density = 0.04 + 0.07 * (seed % 5);
    const letter = () => (random() > density ? "." : random() < 0.75 ? "#" : "^");
    const rows = Array.from({ length: 16 }, () => Array.from({ length: 24 }, letter).join(""));
    rows[15] = `S${rows[15].slice(1)}`;
    return drawn(rows, rest);
}
