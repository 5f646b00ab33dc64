// Small strokes that the cavern's pictures are made of. A pen's unit is one tile.
import type { Box, Spot } from "./grid";

export type Pen = CanvasRenderingContext2D;

export const ROCK = "#130e1d";
export const AIR = "#2a4262";

/** From 0 to 1, and always the same for a place. */
export function chance(x: number, y: number, draw: number): number {
    let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 71, 0x165667b1) ^ Math.imul(draw + 13, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function grown({ x, y, width, height }: Box, by: number): Box {
    return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function fillBox(pen: Pen, color: string, { x, y, width, height }: Box, radius: number = 0): void {
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(x, y, width, height, radius);
    pen.fill();
}

export function strokeBox(pen: Pen, color: string, { x, y, width, height }: Box, thickness: number): void {
    Object.assign(pen, { strokeStyle: color, lineWidth: thickness, lineJoin: "round" });
    pen.strokeRect(x, y, width, height);
}

export function fillPolygon(pen: Pen, color: string, corners: number[][]): void {
    pen.fillStyle = color;
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(x, y);
    pen.fill();
}

export function fillOval(pen: Pen, color: string, { x, y }: Spot, across: number, down: number = across): void {
    pen.fillStyle = color;
    pen.beginPath();
    pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    pen.fill();
}

/** `color` is #rrggbb. */
export function glow(pen: Pen, color: string, { x, y }: Spot, radius: number): void {
    const light = pen.createRadialGradient(x, y, 0, x, y, radius);
    ["58", "28", "0c", "00"].forEach((alpha, index) => light.addColorStop(index / 3, color + alpha));
    pen.fillStyle = light;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

export function middleOf({ x, y }: Spot): Spot {
    return { x: x + 0.5, y: y + 0.5 };
}
