// Paints what is laid over a cavern: rooms, ways, reachable states, pins, traps and the selection.
import type { Report, TileMap } from "../service/types";
import type { Editor } from "./editor";
import { type Box, holds, overlaps, type Spot, spotsIn, trailOf } from "./grid";
import { fillBox, fillOval, fillPolygon, grown, middleOf, type Pen, strokeBox } from "./ink";
import { at, paintThings } from "./sprites";

export interface Easel {
    pen: Pen;
    map: TileMap;
    seen: Box;
    /** One pixel of the screen, in tiles. */
    pixel: number;
}

export const COLORS = { room: "#c9d6f2", sure: "#5fe08a", maybe: "#ffc933", pin: "#8fb8ff", trap: "#ff4d5e", way: "#ffffff", accent: "#ffb347" };
export const SOLUTION_COLORS = ["#5fe08a", "#ffe066", "#ff6fd0"];

/** The flags in a digit of a report's `reach`. */
const [DOWN, UP, SURE] = [1, 2, 4];
/** Tiles smaller than this many pixels are too small to mark one by one. */
const SMALLEST = 4;

function tileBox({ x, y }: Spot): Box {
    return { x, y, width: 1, height: 1 };
}

function label({ pen, pixel }: Easel, text: string, corner: Spot): void {
    at(pen, corner, () => {
        pen.scale(pixel, pixel);
        Object.assign(pen, { font: "600 11px system-ui, sans-serif", textBaseline: "middle" });
        fillBox(pen, "#0b0812c8", { x: 3, y: 3, width: pen.measureText(text).width + 10, height: 17 }, 5);
        pen.fillStyle = COLORS.room;
        pen.fillText(text, 8, 12);
    });
}

export function paintRooms(easel: Easel): void {
    const { pen, map, seen, pixel } = easel;
    for (const room of map.rooms.filter((each) => overlaps(each, seen))) {
        strokeBox(pen, `${COLORS.room}58`, room, pixel);
        if (room.width > 70 * pixel) label(easel, room.id, room);
    }
}

function strokeTrail(pen: Pen, trail: Spot[], strokeStyle: string, lineWidth: number): void {
    pen.beginPath();
    for (const { x, y } of trail) pen.lineTo(x + 0.5, y + 0.5);
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
}

export function paintSolution({ pen, map, pixel }: Easel): void {
    const trail = trailOf(map, map.solution ?? "");
    const width = Math.max(0.14, 2 * pixel);
    const run = Math.ceil(trail.length / 48);
    strokeTrail(pen, trail, "#0b081299", 2 * width);
    for (let first = 0; first < trail.length; first += run) {
        const along = (2 * first) / trail.length;
        const [from, to] = SOLUTION_COLORS.slice(Math.floor(along));
        strokeTrail(pen, trail.slice(first, first + run + 1), `color-mix(in srgb, ${from}, ${to} ${100 * (along % 1)}%)`, width);
    }
}

/** A tile is tinted by who can get there, and has an arrowhead for each gravity that they can have. */
export function paintReach({ pen, map, seen, pixel }: Easel, reach: string[]): void {
    const isFine = SMALLEST * pixel <= 1;
    const stride = Math.ceil(2 * pixel);
    for (let y = Math.max(Math.floor(seen.y), 0); y < Math.min(seen.y + seen.height, map.rows); y += stride)
        for (const run of reach[y].matchAll(/[1-3]+|[4-7]+/g)) {
            pen.fillStyle = `${Number(run[0][0]) & SURE ? COLORS.sure : COLORS.maybe}48`;
            pen.fillRect(run.index, y, run[0].length, stride);
        }
    if (!isFine || map.movement !== "flip") return;
    for (const spot of spotsIn(map, seen)) {
        const { x, y } = middleOf(spot);
        for (const [flag, side] of [[DOWN, 1], [UP, -1]])
            if (Number(reach[spot.y][spot.x]) & flag) fillPolygon(pen, "#ffffff70", [[x - 0.16, y + 0.06 * side], [x + 0.16, y + 0.06 * side], [x, y + 0.3 * side]]);
    }
}

export function paintPins({ pen, pixel }: Easel, pins: Box[]): void {
    for (const pin of pins) {
        fillBox(pen, `${COLORS.pin}22`, pin);
        strokeBox(pen, `${COLORS.pin}b0`, grown(pin, -Math.min(pixel, 0.2)), pixel);
    }
}

function paintCross(pen: Pen, spot: Spot, pixel: number): void {
    const size = Math.max(0.42, 5 * pixel);
    at(pen, middleOf(spot), () => {
        pen.scale(size, size);
        fillOval(pen, COLORS.trap, { x: 0, y: 0 }, 1);
        Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 0.28, lineCap: "round" }).stroke(new Path2D("M-.4-.4 .4 .4M.4-.4-.4 .4"));
    });
}

/** Rings what each fault names, dims the rooms that are cut off, and shows the way into the nearest trap. */
function paintObjection({ pen, map, seen, pixel }: Easel, { traps = [], trap_moves, findings }: Report): void {
    const spots = traps.map(([x, y]) => ({ x, y })).filter((spot) => holds(grown(seen, 1), spot));
    for (const spot of spots) fillOval(pen, COLORS.trap, middleOf(spot), Math.max(0.2, 2 * pixel));
    const trail = trailOf(map, trap_moves ?? "");
    pen.setLineDash([pixel, 5 * pixel]);
    strokeTrail(pen, trail, COLORS.way, 2.5 * pixel);
    pen.setLineDash([]);
    if (trap_moves) paintCross(pen, trail[trail.length - 1], pixel);
    for (const { id = "" } of findings.filter(({ severity }) => severity === "fault")) {
        const [, x, y] = /^t(\d+)_(\d+)$/.exec(id) ?? [];
        const place = x ? tileBox({ x: Number(x), y: Number(y) }) : [...map.objects, ...map.rooms].find((each) => each.id === id);
        if (place && map.rooms.some((room) => room === place)) fillBox(pen, "#0b081290", place);
        else if (place) strokeBox(pen, COLORS.trap, grown(place, 0.35), 2 * pixel);
    }
}

export function paintEditing(easel: Easel, { sketch, selection, selectedThing, destination, cursor }: Editor): void {
    const { pen, map, seen, pixel } = easel;
    if (sketch.objection) paintObjection(easel, sketch.objection);
    for (const mark of sketch.marks.values()) strokeBox(pen, COLORS.accent, tileBox(mark), 2 * pixel);
    if (selection) {
        strokeBox(pen, `${COLORS.accent}38`, grown(selection, 3 * pixel), 6 * pixel);
        strokeBox(pen, COLORS.accent, selection, 2 * pixel);
    }
    if (selectedThing && destination) paintThings(pen, map, [{ ...selectedThing, ...destination }], seen);
    if (cursor) strokeBox(pen, "#ffffffd0", tileBox(cursor), 1.5 * pixel);
}
