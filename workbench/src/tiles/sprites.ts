// Paints the things in a cavern. Each is drawn round the origin, and fits a tile.
import type { TileMap } from "../service/types";
import { type Box, overlaps, type Spot, spotsIn, type Thing } from "./grid";
import { fillBox, fillOval, fillPolygon, glow, grown, middleOf, type Pen } from "./ink";

export const HERO = "#5fe08a";
export const GEM = "#6ff0f0";
export const GOAL = "#ff6fd0";

/** In the order of the library's pictures. */
const LOCKS = ["#ffc933", "#4f9dff", "#ff4d5e", "#52dd6b", "#b277ff", "#ff9433", "#3fe3ee", "#ff9ccb"];
const ORIGIN = { x: 0, y: 0 };
const GLOW = 2.4;

export function colorOf(map: TileMap, { type, name }: Thing): string {
    if (type !== "key" && type !== "gate") return { start: HERO, goal: GOAL, collectible: GEM }[type];
    const names = [...new Set(map.objects.map((each) => each.name).filter(Boolean))];
    return LOCKS[Math.max(names.indexOf(name), 0) % LOCKS.length];
}

export function at(pen: Pen, { x, y }: Spot, paint: () => void): void {
    pen.save();
    pen.translate(x, y);
    paint();
    pen.restore();
}

/** It faces right, with its feet 0.375 below the origin. `stride` swings them, from -1 to 1. */
export function paintHero(pen: Pen, stride: number = 0): void {
    for (const side of [-1, 1]) fillBox(pen, "#2c9a5c", { x: side * (0.14 + 0.1 * stride) - 0.1, y: 0.2, width: 0.22, height: 0.175 }, 0.07);
    fillBox(pen, "#0f2a1e", { x: -0.35, y: -0.44, width: 0.7, height: 0.72 }, 0.26);
    fillBox(pen, HERO, { x: -0.31, y: -0.4, width: 0.62, height: 0.64 }, 0.23);
    fillBox(pen, "#10231f", { x: -0.14, y: -0.25, width: 0.41, height: 0.27 }, 0.12);
    for (const x of [-0.02, 0.15]) fillOval(pen, "#ffffff", { x, y: -0.115 }, 0.04, 0.065);
}

export function paintFlag(pen: Pen, wave: number): void {
    fillBox(pen, "#e9edf7", { x: -0.3, y: -0.45, width: 0.07, height: 0.95 }, 0.03);
    fillPolygon(pen, "#ffb347", [[-0.23, -0.45], [0.35, -0.25 + 0.05 * wave], [-0.23, -0.03]]);
}

function paintKey(pen: Pen, color: string): void {
    Object.assign(pen, { strokeStyle: color, lineWidth: 0.13, lineCap: "round", lineJoin: "round" });
    pen.stroke(new Path2D("M-.06 0a.18 .18 0 1 0 0 .001H.42V.18M.22 0V.14"));
}

function paintGate(pen: Pen, color: string): void {
    for (const x of [-0.38, -0.05, 0.28]) fillBox(pen, color, { x, y: -0.5, width: 0.1, height: 1 });
    for (const y of [-0.34, 0.24]) fillBox(pen, color, { x: -0.5, y, width: 1, height: 0.1 });
    fillOval(pen, color, ORIGIN, 0.22);
    fillOval(pen, "#130e1d", { x: 0, y: -0.04 }, 0.07);
    fillBox(pen, "#130e1d", { x: -0.03, y: -0.04, width: 0.06, height: 0.17 });
}

function paintGem(pen: Pen, color: string): void {
    fillPolygon(pen, color, [[0, -0.36], [0.25, -0.04], [0, 0.36], [-0.25, -0.04]]);
    fillPolygon(pen, "#ffffffb0", [[0, -0.36], [0, 0.02], [-0.25, -0.04]]);
    fillPolygon(pen, "#0a4a7a60", [[0, 0.02], [0.25, -0.04], [0, 0.36]]);
}

function paintGoal(pen: Pen, color: string): void {
    fillOval(pen, "#ffd9f3", ORIGIN, 0.42, 0.5);
    fillOval(pen, color, ORIGIN, 0.37, 0.45);
    fillOval(pen, "#5a1460", ORIGIN, 0.28, 0.36);
    pen.fillStyle = "#ffffff";
    pen.fill(new Path2D("M0-.27Q0 0 .2 0Q0 0 0 .27Q0 0-.2 0Q0 0 0-.27"));
}

const PAINTERS: Record<Thing["type"], (pen: Pen, color: string) => void> = {
    start: (pen) => at(pen, { x: 0, y: 0.125 }, () => paintHero(pen)),
    key: paintKey,
    gate: paintGate,
    collectible: paintGem,
    goal: paintGoal,
};

/** With a `time` in seconds, keys and collectibles bob. */
export function paintThings(pen: Pen, map: TileMap, things: Thing[], seen: Box, time?: number): void {
    for (const thing of things) {
        if (!overlaps(grown(thing, GLOW), seen)) continue;
        const color = colorOf(map, thing);
        const bob = time !== undefined && (thing.type === "key" || thing.type === "collectible") ? 0.08 * Math.sin(3 * time + thing.x) : 0;
        glow(pen, color, { x: thing.x + thing.width / 2, y: thing.y + thing.height / 2 }, GLOW);
        for (const { x, y } of spotsIn(map, thing)) at(pen, middleOf({ x, y: y + bob }), () => PAINTERS[thing.type](pen, color));
    }
}
