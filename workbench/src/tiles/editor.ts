// What is selected in a cavern, the tool in hand, and the edits that they lead to.
import type { Bench } from "../bench";
import type { TileMap } from "../service/types";
import { type Box, boxBetween, boxOf, holds, overlaps, type Spot, type Thing, type Tile, tileAt } from "./grid";
import { Sketch } from "./sketch";

export type Tool = "select" | Exclude<Tile, "open"> | "collectible";

/** A room or a thing has an id, and a region has none. */
export type Selection = Box & { id?: string };

export function targetOf({ id, x, y, width, height }: Selection): string {
    return id ?? `${x},${y},${x + width - 1},${y + height - 1}`;
}

function sharedArea(one: Box, other: Box): number {
    const shared = (start: number, length: number, from: number, span: number) => Math.max(Math.min(start + length, from + span) - Math.max(start, from), 0);
    return shared(one.x, one.width, other.x, other.width) * shared(one.y, one.height, other.y, other.height);
}

export class Editor {
    tool: Tool = "select";
    selection?: Selection;
    /** The tile that the pointer or the arrow keys were last on. */
    cursor?: Spot;
    /** Where a thing that is being dragged would go. */
    destination?: Spot;
    readonly sketch: Sketch;

    constructor(
        private readonly bench: Bench,
        readonly onChange: () => void,
    ) {
        this.sketch = new Sketch(bench, onChange);
    }

    get map(): TileMap {
        return this.sketch.map;
    }

    /** They do not overlap. */
    get pins(): Box[] {
        const pinned = (this.bench.shown?.facts.saved.plan.pinned ?? []) as number[][];
        return pinned.map(([x, y, width, height]) => ({ x, y, width, height }));
    }

    get isPinned(): boolean {
        const { selection } = this;
        return Boolean(selection && this.pins.reduce((area, pin) => area + sharedArea(pin, selection), 0) === selection.width * selection.height);
    }

    get selectedThing(): Thing | undefined {
        return this.map.objects.find(({ id }) => id === this.selection?.id);
    }

    get canRemove(): boolean {
        const { selection } = this;
        return this.map.objects.some((thing) => thing.type === "collectible" && selection && overlaps(thing, selection));
    }

    /** For each level that the bench shows. */
    follow(map: TileMap): void {
        const { selection, cursor } = this;
        if (map.columns !== this.map.columns || map.rows !== this.map.rows) this.selection = undefined;
        else if (selection?.id) this.selection = [...map.rooms, ...map.objects].find(({ id }) => id === selection.id);
        if (cursor && !holds(boxOf(map), cursor)) this.cursor = undefined;
        this.sketch.follow(map);
    }

    change(patch: Partial<Pick<Editor, "tool" | "selection" | "cursor" | "destination">>): void {
        Object.assign(this, patch);
        this.onChange();
    }

    nearestTile({ x, y }: Spot): Spot {
        return { x: Math.min(Math.max(x, 0), this.map.columns - 1), y: Math.min(Math.max(y, 0), this.map.rows - 1) };
    }

    /** Gates belong to their doors, and cannot be picked up. */
    thingAt(spot: Spot): Thing | undefined {
        return this.map.objects.find((thing) => thing.type !== "gate" && holds(thing, spot));
    }

    selectRegion(from: Spot, to: Spot): void {
        this.change({ selection: boxBetween(this.nearestTile(from), this.nearestTile(to)) });
    }

    /** Steps through the rooms and then the things. */
    selectNext(by: 1 | -1): void {
        const all = [...this.map.rooms, ...this.map.objects.filter(({ type }) => type !== "gate")];
        const now = all.findIndex(({ id }) => id === this.selection?.id);
        const next = all.at(now < 0 ? Math.min(by, 0) : (now + by) % all.length);
        if (next) this.change({ selection: next, cursor: { x: next.x + (next.width >> 1), y: next.y + (next.height >> 1) } });
    }

    /** What the tool would draw from `spot` on: its own tile, or air where that is there already. */
    inkAt(spot: Spot): Tile | undefined {
        if (this.tool === "select" || this.tool === "collectible") return undefined;
        return tileAt(this.map, spot.x, spot.y) === this.tool ? "open" : this.tool;
    }

    click(spot: Spot): void {
        const [ink, thing] = [this.inkAt(spot), this.thingAt(spot)];
        if (this.tool === "select") return this.change({ selection: thing ?? this.map.rooms.find((room) => holds(room, spot)) });
        if (!holds(boxOf(this.map), spot)) return;
        if (!ink) return this.edit(thing?.type === "collectible" ? `remove ${thing.id}` : `add collectible=${spot.x},${spot.y}`);
        this.sketch.draw([spot], ink);
        void this.sketch.endStroke();
    }

    reroll(): void {
        if (this.selection) this.edit(`reroll ${targetOf(this.selection)}`);
    }

    togglePin(): void {
        if (this.selection) this.edit(`${this.isPinned ? "unpin" : "pin"} ${targetOf(this.selection)}`);
    }

    remove(): void {
        if (this.selection && this.canRemove) this.edit(`remove ${targetOf(this.selection)}`);
    }

    moveTo(spot: Spot | undefined): void {
        const thing = this.selectedThing;
        if (thing && spot && !holds(thing, spot)) this.edit(`move ${thing.id}=${spot.x},${spot.y}`);
    }

    private edit(line: string): void {
        if (this.sketch.objection) this.bench.report({ code: "page", message: "Mend or discard the drawn tiles first." });
        else void this.bench.edit([line]);
    }
}
