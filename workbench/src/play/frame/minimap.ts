// A round map that turns with the player.
import type { Vector3 } from "three";
import { element } from "../../dom";
import type { Spot } from "../world/route";

const SIZE = 320;

export interface Chart {
    /** Metres from the middle of the map to its rim. */
    reach: number;
    /** Seen from above: areas to fill, or with a `width` in metres, lines to draw. */
    shapes: Vector3[][];
    width?: number;
    player(): Spot;
    /** Those that are out of reach stay on the rim if they are `isPinned`. */
    dots(): { position: Vector3; color: string; isPinned?: boolean }[];
}

export class Minimap {
    readonly canvas = element("canvas", { class: "play-map", width: SIZE, height: SIZE, role: "img", "aria-label": "Map" });
    private readonly outline = new Path2D();

    constructor(private readonly chart: Chart) {
        for (const shape of chart.shapes) shape.forEach(({ x, z }, index) => (index ? this.outline.lineTo(x, z) : this.outline.moveTo(x, z)));
    }

    draw(): void {
        const pen = this.canvas.getContext("2d");
        if (!pen) return;
        const { reach, width } = this.chart;
        const { position, forward } = this.chart.player();
        const pixel = (2 * reach) / SIZE;
        pen.reset();
        pen.translate(SIZE / 2, SIZE / 2);
        pen.save();
        pen.rotate(Math.atan2(-forward.x, -forward.z));
        pen.scale(1 / pixel, 1 / pixel);
        pen.translate(-position.x, -position.z);
        pen.fillStyle = pen.strokeStyle = "#93a3c4";
        pen.lineWidth = width ?? 0;
        pen.lineJoin = "round";
        if (width) pen.stroke(this.outline);
        else pen.fill(this.outline);
        for (const dot of this.chart.dots()) {
            const offset = dot.position.clone().sub(position).setY(0);
            if (dot.isPinned) offset.clampLength(0, 0.9 * reach);
            pen.fillStyle = dot.color;
            pen.beginPath();
            pen.arc(position.x + offset.x, position.z + offset.z, (dot.isPinned ? 11 : 7) * pixel, 0, 2 * Math.PI);
            pen.fill();
        }
        pen.restore();
        pen.fillStyle = "white";
        pen.fill(new Path2D("M0-16 12 13 0 6-12 13Z"));
    }
}
