// Paints tiles: the far wall, the rock with its rim of cobbles and moss, lava and spikes.
import type { TileMap } from "../service/types";
import { type Box, type Spot, spotsIn, type Tile, tileAt } from "./grid";
import { AIR, chance, fillBox, fillOval, fillPolygon, glow, grown, middleOf, type Pen, ROCK } from "./ink";

/** How many tiles away a tile still changes the picture. */
export const REACH = 3;

const PLAIN: Record<Tile, number[]> = { open: [52, 80, 118], solid: [19, 14, 29], lava: [255, 122, 26], spikes: [236, 150, 165] };
const COBBLES = ["#7c647e", "#6b5671", "#8a7088", "#735c78"];
const SIDES = [[0, -1], [0, 1], [-1, 0], [1, 0]];
const SLAB = 2;

/** The side of a solid tile that faces the air. */
interface Face extends Spot {
    out: number[];
}

function paintWall(pen: Pen, box: Box): void {
    fillBox(pen, AIR, box);
    const corner = (x: number, y: number) => [SLAB * (x + 0.7 * chance(x, y, 1) - 0.35), SLAB * (y + 0.7 * chance(x, y, 2) - 0.35)];
    Object.assign(pen, { strokeStyle: "#16243a38", lineWidth: 0.06 });
    for (let y = Math.floor(box.y / SLAB); y * SLAB < box.y + box.height; y++)
        for (let x = Math.floor(box.x / SLAB); x * SLAB < box.x + box.width; x++) {
            fillPolygon(pen, `rgb(14 26 50 / ${0.2 * chance(x, y, 3)})`, [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]);
            pen.stroke();
        }
}

/** Draws ever narrower lines along the faces, which add up to a soft band. */
function shade(pen: Pen, faces: Face[], color: string, widths: number[]): void {
    pen.beginPath();
    for (const { x, y, out } of faces) {
        pen.moveTo(x + Number(out[0] > 0), y + Number(out[1] > 0));
        pen.lineTo(x + Number(out[0] >= 0), y + Number(out[1] >= 0));
    }
    for (const lineWidth of widths) Object.assign(pen, { strokeStyle: color, lineWidth, lineCap: "round" }).stroke();
}

function paintCobbles(pen: Pen, { x, y, out }: Face): void {
    const split = 0.35 + 0.3 * chance(x, y, out[0] + 2 * out[1]);
    for (const [from, to] of [[0, split], [split, 1]]) {
        const draw = chance(x, y, 9 + Math.ceil(from) + 2 * out[0] + 5 * out[1]);
        const depth = 0.26 + 0.14 * draw;
        const inset = out[0] + out[1] > 0 ? 1 - depth : 0;
        const stone = out[0] ? { x: x + inset, y: y + from, width: depth, height: to - from } : { x: x + from, y: y + inset, width: to - from, height: depth };
        fillBox(pen, "#2b2036", stone, 0.08);
        fillBox(pen, COBBLES[Math.floor(draw * 97) % COBBLES.length], grown(stone, -0.03), 0.09);
    }
}

function paintMoss(pen: Pen, { x, y }: Spot): void {
    for (let tuft = 0; tuft < 3; tuft++) {
        const [along, draw] = [x + (tuft + 0.5) / 3, chance(x, y, 20 + tuft)];
        fillOval(pen, "#3f9160", { x: along, y: y + 0.11 }, 0.17, 0.06 + 0.1 * draw);
        if (draw > 0.72) fillPolygon(pen, "#6cc784", [[along - 0.06, y], [along + 0.8 - draw, y - 0.26 * draw], [along + 0.06, y]]);
    }
    fillBox(pen, "#86dc94", { x: x - 0.02, y: y - 0.02, width: 1.04, height: 0.11 }, 0.05);
}

function paintCrystal(pen: Pen, spot: Spot): void {
    const { x, y } = middleOf(spot);
    const color = chance(spot.x, spot.y, 31) < 0.5 ? "#54409a" : "#23657c";
    for (const [across, size] of [[-0.12, 0.24], [0.14, 0.15]])
        fillPolygon(pen, color, [[x + across, y - size], [x + across + size / 2.4, y], [x + across, y + size], [x + across - size / 2.4, y]]);
}

function paintLava(pen: Pen, { x, y }: Spot): void {
    const heat = pen.createLinearGradient(0, y, 0, y + 1);
    ["#ffe27a", "#ff9a1f", "#f2600f", "#c22f0c"].forEach((color, index) => heat.addColorStop(index / 3, color));
    pen.fillStyle = heat;
    pen.beginPath();
    pen.moveTo(x - 0.01, y + 0.14);
    pen.bezierCurveTo(x + 0.35, y - 0.02, x + 0.65, y + 0.3, x + 1.01, y + 0.14);
    pen.lineTo(x + 1.01, y + 1);
    pen.lineTo(x - 0.01, y + 1);
    pen.fill();
    fillOval(pen, "#ffd36199", { x: x + 0.2 + 0.6 * chance(x, y, 40), y: y + 0.5 + 0.3 * chance(x, y, 41) }, 0.07);
}

function paintSpikes(pen: Pen, map: TileMap, { x, y }: Spot): void {
    const hangs = tileAt(map, x, y + 1) !== "solid" && tileAt(map, x, y - 1) === "solid";
    const level = (height: number) => (hangs ? y + height : y + 1 - height);
    for (let spike = 0; spike < 3; spike++) {
        const [middle, height] = [x + (spike + 0.5) / 3, spike === 1 ? 0.9 : 0.68];
        fillPolygon(pen, "#e9edf7", [[middle - 0.17, level(0)], [middle, level(height)], [middle + 0.17, level(0)]]);
        fillPolygon(pen, "#939cb8", [[middle, level(0)], [middle, level(height)], [middle + 0.17, level(0)]]);
        fillPolygon(pen, "#ff4d5e", [[middle - 0.06, level(0.65 * height)], [middle, level(height)], [middle + 0.06, level(0.65 * height)]]);
    }
}

export function paintTiles(pen: Pen, map: TileMap, box: Box): void {
    const near = grown(box, REACH);
    const spots: Record<Tile, Spot[]> = { open: [], solid: [], lava: [], spikes: [] };
    for (const spot of spotsIn(map, near)) spots[tileAt(map, spot.x, spot.y)].push(spot);
    const faces = spots.solid.flatMap(({ x, y }) => SIDES.filter((out) => tileAt(map, x + out[0], y + out[1]) !== "solid").map((out) => ({ x, y, out })));
    paintWall(pen, near);
    shade(pen, faces, "#0a0f2018", [2.4, 1.7, 1.1, 0.6]);

    const rock = new Path2D();
    for (const { x, y } of spots.solid) rock.rect(x, y, 1, 1);
    pen.fillStyle = ROCK;
    pen.fill(rock);
    pen.save();
    pen.clip(rock);
    for (const spot of spots.solid) if (chance(spot.x, spot.y, 30) < 0.025) paintCrystal(pen, spot);
    shade(pen, faces, "#5a427624", [2.2, 1.7, 1.3, 1]);
    pen.restore();
    for (const face of faces) paintCobbles(pen, face);
    for (const face of faces) if (face.out[1] < 0 && tileAt(map, face.x, face.y - 1) === "open") paintMoss(pen, face);

    for (const spot of spots.lava) glow(pen, "#ff5a1a", middleOf(spot), REACH);
    for (const spot of spots.lava) paintLava(pen, spot);
    for (const spot of spots.spikes) paintSpikes(pen, map, spot);
}

/** A pixel a tile, for a map that is seen from afar. */
export function plainTiles(map: TileMap, box: Box): ImageData {
    const image = new ImageData(box.width, box.height);
    image.data.fill(255);
    for (const { x, y } of spotsIn(map, box)) image.data.set(PLAIN[tileAt(map, x, y)], 4 * ((y - box.y) * box.width + x - box.x));
    return image;
}
