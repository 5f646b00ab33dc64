// Tiles that are drawn but not yet in the level. They become an edit as soon as they break no promise. Until then they
// stay on screen with the reason, so that further tiles can mend them.
import type { Bench } from "../bench";
import type { Report, TileMap } from "../service/types";
import { boxOf, holds, LETTERS, type Spot, type Tile, tileAt } from "./grid";
import { tiledOf } from "./tiled";

/** By the tile's id. */
type Marks = ReadonlyMap<string, Spot & { tile: Tile }>;

function withMarks(map: TileMap, marks: Marks): TileMap {
    if (marks.size === 0) return map;
    const tiles = [...map.tiles];
    for (const { x, y, tile } of marks.values()) tiles[y] = tiles[y].slice(0, x) + LETTERS[tile] + tiles[y].slice(x + 1);
    return { ...map, tiles };
}

export class Sketch {
    /** The level's map with the marks on it. */
    map: TileMap;
    marks: Marks = new Map();
    /** Why the marks are not in the level. */
    objection?: Report;
    isJudging = false;

    private base: TileMap;
    private earlier: Marks[] = [];
    private isDrawing = false;
    /** While an edit is on its way: what has been drawn since it left, even where that is the old level's tile. */
    private since?: Map<string, Spot & { tile: Tile }>;

    constructor(
        private readonly bench: Bench,
        private readonly onChange: () => void,
    ) {
        this.map = this.base = bench.shown?.facts.tile_map as TileMap;
    }

    /** For each level that the bench shows. Marks are of the level that they were drawn on, and go with it. */
    follow(map: TileMap): void {
        this.base = map;
        this.earlier = [];
        this.show(this.since ?? new Map());
    }

    /** Begins a stroke, or goes on with it. */
    draw(spots: Spot[], tile: Tile): void {
        if (!this.isDrawing) this.earlier.push(this.marks);
        this.isDrawing = true;
        const drawn = spots.filter((spot) => holds(boxOf(this.base), spot)).map(({ x, y }) => [`t${x}_${y}`, { x, y, tile }] as const);
        for (const [id, mark] of drawn) this.since?.set(id, mark);
        this.show(new Map([...this.marks, ...drawn]));
    }

    endStroke(): Promise<void> {
        this.isDrawing = false;
        return this.judge();
    }

    takeBackStroke(): Promise<void> {
        this.show(this.earlier.pop() ?? new Map());
        return this.endStroke();
    }

    discard(): void {
        this.earlier = [];
        this.since?.clear();
        this.show(new Map());
    }

    private show(marks: Marks): void {
        this.marks = new Map([...marks].filter(([, { x, y, tile }]) => holds(boxOf(this.base), { x, y }) && tile !== tileAt(this.base, x, y)));
        this.map = withMarks(this.base, this.marks);
        this.objection = undefined;
        this.onChange();
    }

    private async judge(): Promise<void> {
        if (this.isJudging) return;
        this.isJudging = true;
        for (let judged; this.marks.size > 0 && !this.isDrawing && judged !== this.marks; ) {
            judged = this.marks;
            this.onChange();
            // The edit has the last word, so a map that cannot be checked, as one too large to send, goes on to that.
            const report = await this.bench.client.check({ map: tiledOf(this.map) }).catch(() => undefined);
            if (judged !== this.marks) continue;
            const objection = report && !report.ok ? report : await this.submit(judged);
            if (judged === this.marks) this.objection = objection;
        }
        this.isJudging = false;
        this.onChange();
    }

    /** Only the level knows its obstacle rooms and its recipe's rules, so it may refuse what the check passed. */
    private async submit(marks: Marks): Promise<Report | undefined> {
        this.since = new Map();
        const isKept = await this.bench.edit([...marks].map(([id, { tile }]) => `swap ${id}=${tile}`));
        this.since = undefined;
        const message = this.bench.problem?.message.replace(/^.*cannot swap \S+ /, "");
        if (isKept || !message) return undefined;
        this.bench.report();
        return { ok: false, faults: 1, findings: [{ severity: "fault", rule: "edit", message }] };
    }
}
