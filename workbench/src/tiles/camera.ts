// Which part of a map is seen. Screen lengths are CSS pixels from the picture's top left.
import type { Box, Spot } from "./grid";

const CLOSEST = 96;
/** Pixels left round a framed box, for the toolbars. */
const MARGIN = { x: 14, y: 46 };

function clamp(value: number, low: number, high: number): number {
    return Math.min(Math.max(value, low), high);
}

export class Camera {
    middle: Spot = { x: 0, y: 0 };
    /** Pixels a tile. */
    scale = 16;
    size = { width: 1, height: 1 };
    /** The middle stays within it. */
    bounds: Box = { x: 0, y: 0, width: 1, height: 1 };
    /** Whether the user has left the view of the whole map. */
    isMoved = false;

    get seen(): Box {
        return { ...this.toMap({ x: 0, y: 0 }), width: this.size.width / this.scale, height: this.size.height / this.scale };
    }

    toMap({ x, y }: Spot): Spot {
        return { x: this.middle.x + (x - this.size.width / 2) / this.scale, y: this.middle.y + (y - this.size.height / 2) / this.scale };
    }

    tileAt(pixel: Spot): Spot {
        const { x, y } = this.toMap(pixel);
        return { x: Math.floor(x), y: Math.floor(y) };
    }

    frame(box: Box): void {
        this.scale = this.scaleFor(box);
        this.middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        this.isMoved = box !== this.bounds;
    }

    /** Moves the map by that many pixels. */
    pan(across: number, down: number): void {
        const { middle, bounds, scale } = this;
        this.middle = { x: clamp(middle.x - across / scale, 0, bounds.width), y: clamp(middle.y - down / scale, 0, bounds.height) };
        this.isMoved = true;
    }

    /** The map's point `fixed` stays where it is on the screen. */
    zoom(factor: number, fixed: Spot): void {
        const before = this.scale;
        this.scale = clamp(before * factor, this.scaleFor(this.bounds) / 2, CLOSEST);
        this.pan((this.middle.x - fixed.x) * (this.scale - before), (this.middle.y - fixed.y) * (this.scale - before));
    }

    /** Pans no further than it must to show a tile. */
    reveal({ x, y }: Spot): void {
        const beyond = (offset: number, room: number) => offset * this.scale - clamp(offset * this.scale, -room, room);
        const across = beyond(x + 0.5 - this.middle.x, Math.max(this.size.width / 2 - MARGIN.x, 0));
        const down = beyond(y + 0.5 - this.middle.y, Math.max(this.size.height / 2 - MARGIN.y, 0));
        if (across || down) this.pan(-across, -down);
    }

    /** Looks at a point, but no more than `beyond` tiles past the map's edge unless the map is smaller than the screen. */
    follow({ x, y }: Spot, beyond: number): void {
        const within = (value: number, seen: number, whole: number) =>
            seen >= whole + 2 * beyond ? whole / 2 : clamp(value, seen / 2 - beyond, whole - seen / 2 + beyond);
        this.middle = { x: within(x, this.seen.width, this.bounds.width), y: within(y, this.seen.height, this.bounds.height) };
    }

    private scaleFor({ width, height }: Box): number {
        return clamp(Math.min((this.size.width - 2 * MARGIN.x) / width, (this.size.height - 2 * MARGIN.y) / height), 0.05, CLOSEST);
    }
}
