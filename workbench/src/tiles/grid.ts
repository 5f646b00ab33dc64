// Reads a cavern's tiles, objects and move lists.
import type { TileBox, TileMap } from "../service/types";

export type Tile = "open" | "solid" | "lava" | "spikes";
export type Spot = { x: number; y: number };
export type Box = Omit<TileBox, "id">;
export type Thing = TileMap["objects"][number];

export const LETTERS: Record<Tile, string> = { open: ".", solid: "#", lava: "~", spikes: "^" };
const TILES: Record<string, Tile | undefined> = { ".": "open", "~": "lava", "^": "spikes", v: "spikes" };

/** The outside is solid. */
export function tileAt(map: TileMap, x: number, y: number): Tile {
    return TILES[map.tiles[y]?.[x]] ?? "solid";
}

export function holds(box: Box, { x, y }: Spot): boolean {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function overlaps(one: Box, other: Box): boolean {
    return one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height && other.y < one.y + one.height;
}

export function boxBetween(one: Spot, other: Spot): Box {
    const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
    return { x, y, width: Math.abs(one.x - other.x) + 1, height: Math.abs(one.y - other.y) + 1 };
}

export function boxOf(map: TileMap): Box {
    return { x: 0, y: 0, width: map.columns, height: map.rows };
}

/** The map's tiles that `box` covers, in whole or in part. */
export function* spotsIn(map: TileMap, box: Box): Generator<Spot> {
    const [right, bottom] = [Math.min(box.x + box.width, map.columns), Math.min(box.y + box.height, map.rows)];
    for (let y = Math.max(Math.floor(box.y), 0); y < bottom; y++)
        for (let x = Math.max(Math.floor(box.x), 0); x < right; x++) yield { x, y };
}

/** The tiles of a straight line, with both ends. */
export function lineBetween(from: Spot, to: Spot): Spot[] {
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    const along = (start: number, end: number, step: number) => Math.round(start + ((end - start) * step) / (steps || 1));
    return Array.from({ length: steps + 1 }, (_, step) => ({ x: along(from.x, to.x, step), y: along(from.y, to.y, step) }));
}

export function startOf(map: TileMap): Spot {
    const { x, y } = map.objects.find(({ type }) => type === "start") ?? { x: 0, y: 0 };
    return { x, y };
}

/** The tiles that a move list passes, from the start. */
export function trailOf(map: TileMap, moves: string): Spot[] {
    const trail = [startOf(map)];
    let gravity = 1;
    for (const move of moves.toUpperCase()) {
        if (move === "F") gravity = -gravity;
        if (move === "F" || move === "J") continue;
        const { x, y } = trail[trail.length - 1];
        trail.push({ x: x + Number(move === "R") - Number(move === "L"), y: y + gravity * (Number(move === "D") - Number(move === "U")) });
    }
    return trail;
}
