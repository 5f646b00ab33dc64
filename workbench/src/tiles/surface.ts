// A canvas that shows a map's tiles through a camera. They are painted in patches, each only when its tiles change.
import { element } from "../dom";
import type { TileMap } from "../service/types";
import { Camera } from "./camera";
import { type Box, boxOf } from "./grid";
import { grown, type Pen, ROCK } from "./ink";
import { paintTiles, plainTiles, REACH } from "./rock";

/** Pixels. */
const PATCH = 512;
const SPARE_PATCHES = 48;
/** With more tiles than this in sight, each is one plain colour. */
const MOST_DETAILED = 24_000;

interface Patch {
    picture: HTMLCanvasElement;
    map: TileMap;
    tiles: string;
}

function tilesNear(map: TileMap, box: Box): string {
    const { x, y, width, height } = grown(box, REACH);
    return map.tiles.slice(Math.max(y, 0), y + height).map((row) => row.slice(Math.max(x, 0), x + width)).join();
}

function paintPatch(map: TileMap, box: Box, detail: number): HTMLCanvasElement {
    const picture = element("canvas", { width: box.width * detail, height: box.height * detail });
    // This asks for the processor, which paints many small paths once faster than a graphics card does.
    const pen = picture.getContext("2d", { alpha: false, willReadFrequently: true }) as Pen;
    pen.setTransform(detail, 0, 0, detail, -box.x * detail, -box.y * detail);
    if (detail === 1) pen.putImageData(plainTiles(map, box), 0, 0);
    else paintTiles(pen, map, box);
    return picture;
}

export class Surface {
    readonly canvas = element("canvas");
    readonly camera = new Camera();

    private readonly pen = this.canvas.getContext("2d", { alpha: false }) as Pen;
    /** The one that was used longest ago comes first. */
    private readonly patches = new Map<string, Patch>();
    private readonly watcher: ResizeObserver;

    /** It fills `host`, which is positioned. */
    constructor(host: HTMLElement, onResize: () => void) {
        this.canvas.style.cssText = "position: absolute; width: 100%; height: 100%; touch-action: none";
        host.prepend(this.canvas);
        this.watcher = new ResizeObserver(([{ contentRect }]) => {
            this.camera.size = { width: contentRect.width, height: contentRect.height };
            onResize();
        });
        this.watcher.observe(host);
    }

    /** Paints the tiles, and gives a pen for what goes over them. */
    draw(map: TileMap): Pen {
        const { canvas, camera, pen } = this;
        const { seen } = camera;
        const [width, height] = [camera.size.width, camera.size.height].map((length) => Math.round(length * devicePixelRatio));
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        const scale = camera.scale * devicePixelRatio;
        const [left, top] = [Math.round(-seen.x * scale), Math.round(-seen.y * scale)];
        const inSight = Math.min(seen.width, map.columns) * Math.min(seen.height, map.rows);
        const detail = inSight > MOST_DETAILED || scale < 4 ? 1 : Math.min(2 ** Math.ceil(Math.log2(scale)), 128);
        pen.resetTransform();
        pen.fillStyle = ROCK;
        pen.fillRect(0, 0, width, height);
        pen.imageSmoothingEnabled = detail > 1 || scale < 1;
        const boxes = [...this.patchBoxes(boxOf(map), PATCH / detail)];
        for (const box of boxes) {
            // Edges on whole pixels leave no seams.
            const [x0, y0, x1, y1] = [box.x, box.y, box.x + box.width, box.y + box.height].map((edge) => Math.round(edge * scale));
            pen.drawImage(this.patch(map, box, detail), left + x0, top + y0, x1 - x0, y1 - y0);
        }
        for (const key of [...this.patches.keys()].slice(0, -boxes.length - SPARE_PATCHES)) this.patches.delete(key);
        pen.setTransform(scale, 0, 0, scale, left, top);
        return pen;
    }

    dispose(): void {
        this.watcher.disconnect();
        this.patches.clear();
        this.canvas.remove();
    }

    private *patchBoxes(whole: Box, side: number): Generator<Box> {
        const { seen } = this.camera;
        const first = (edge: number) => Math.max(Math.floor(edge / side), 0) * side;
        for (let y = first(seen.y); y < Math.min(seen.y + seen.height, whole.height); y += side)
            for (let x = first(seen.x); x < Math.min(seen.x + seen.width, whole.width); x += side)
                yield { x, y, width: Math.min(side, whole.width - x), height: Math.min(side, whole.height - y) };
    }

    private patch(map: TileMap, box: Box, detail: number): HTMLCanvasElement {
        const key = `${detail} ${box.x} ${box.y}`;
        const old = this.patches.get(key);
        const tiles = old?.map === map ? old.tiles : tilesNear(map, box);
        const picture = old?.tiles === tiles ? old.picture : paintPatch(map, box, detail);
        this.patches.delete(key);
        this.patches.set(key, { picture, map, tiles });
        return picture;
    }
}
