// The cavern game: keys, gates, collectibles, hazards and checkpoints round the body.
import type { TileMap } from "../../service/types";
import { holds, type Spot, spotsIn, startOf, type Thing, tileAt } from "../../tiles/grid";
import { Body, type Input, STEP, type Surroundings } from "./physics";

const DEATH_SECONDS = 0.5;

/** A whole state of rest, keys and all: the map's promises hold from there, as they need not with keys taken later. */
export interface Checkpoint extends Spot {
    down: number;
    keys: ReadonlySet<string>;
}

export interface Occurrence extends Spot {
    kind: "leap" | "key" | "collectible" | "checkpoint" | "death" | "goal";
    thing?: Thing;
}

export class Cavern implements Surroundings {
    body: Body;
    checkpoint: Checkpoint;
    keys: Set<string>;
    time = 0;
    deaths = 0;
    outcome?: "won";
    readonly collected = new Set<Thing>();
    /** For whoever shows the game to take away. */
    readonly occurrences: Occurrence[] = [];

    private readonly things = new Map<number, Thing[]>();
    private revivesAt?: number;

    constructor(
        readonly map: TileMap,
        from: Checkpoint = { ...startOf(map), down: 1, keys: new Set() },
    ) {
        for (const thing of map.objects)
            for (const { x, y } of spotsIn(map, thing)) this.things.set(y * map.columns + x, [...this.thingsAt(x, y), thing]);
        this.checkpoint = from;
        this.keys = new Set(from.keys);
        this.body = new Body(map, this, from, from.down);
    }

    get isDead(): boolean {
        return this.revivesAt !== undefined;
    }

    /** Of a key or a collectible, whether it is taken; of a gate, whether it is open. */
    isGone(thing: Thing): boolean {
        return thing.type === "key" || thing.type === "gate" ? this.keys.has(thing.name) : this.collected.has(thing);
    }

    step(input: Input): void {
        if (this.outcome) return;
        this.time += STEP;
        if (this.revivesAt !== undefined) return void (this.time >= this.revivesAt && this.returnToCheckpoint());
        if (this.body.step(input)) this.occurrences.push({ kind: "leap", ...this.body.tile });
        if (!this.isDead) this.keepCheckpoint();
    }

    returnToCheckpoint(): void {
        this.revivesAt = undefined;
        this.keys = new Set(this.checkpoint.keys);
        this.body = new Body(this.map, this, this.checkpoint, this.checkpoint.down);
    }

    isSolid(x: number, y: number): boolean {
        return tileAt(this.map, x, y) === "solid" || this.thingsAt(x, y).some((thing) => thing.type === "gate" && !this.isGone(thing));
    }

    touch(x: number, y: number): void {
        if (this.isDead || this.outcome) return;
        if (tileAt(this.map, x, y) !== "open") {
            this.deaths++;
            this.revivesAt = this.time + DEATH_SECONDS;
            return void this.occurrences.push({ kind: "death", x, y });
        }
        for (const thing of this.thingsAt(x, y)) {
            if (thing.type === "start" || thing.type === "gate" || this.isGone(thing)) continue;
            if (thing.type === "key") this.keys.add(thing.name);
            else if (thing.type === "collectible") this.collected.add(thing);
            else this.outcome = "won";
            this.occurrences.push({ kind: thing.type, x, y, thing });
        }
    }

    private thingsAt(x: number, y: number): Thing[] {
        return this.things.get(y * this.map.columns + x) ?? [];
    }

    /** The first rest in another room, or with another key, is the next checkpoint. */
    private keepCheckpoint(): void {
        const { footing, down, tile } = this.body;
        if (footing !== tile.x || !this.isSolid(tile.x, tile.y + down)) return;
        const room = this.map.rooms.find((each) => holds(each, this.checkpoint));
        if (this.keys.size === this.checkpoint.keys.size && (!room || holds(room, tile))) return;
        this.checkpoint = { ...tile, down, keys: new Set(this.keys) };
        this.occurrences.push({ kind: "checkpoint", ...tile });
    }
}
