// The game's physics against the moves of docs/cavern-movement.md, which are written out again here.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Body, Input } from "../src/play/cavern/physics";
import { pilot } from "../src/play/cavern/pilot";
import { Cavern } from "../src/play/cavern/rules";
import type { TileMap } from "../src/service/types";
import { boxOf, holds, spotsIn, startOf, tileAt } from "../src/tiles/grid";
import { drawn, generated, randomFrom, rough } from "./cavern-maps";

const JUMPS = [[3, 5], [2, 2], [2, 16], [8, 2], [8, 16], [4, 7], [5, 11]];
const jumping = (seed: number) => ({ movement: "jump" as const, jump_height: JUMPS[seed % 7][0], jump_distance: JUMPS[seed % 7][1] });
const upTo = (count: number) => [...Array(count).keys()];

const roughMaps = [...upTo(5).map((seed) => rough(seed, {})), ...upTo(35).map((seed) => rough(seed, jumping(seed)))];
const caverns = upTo(21).flatMap((seed) => [
    generated("cavern.yaml", seed, "drops=2"),
    generated("cavern.yaml", seed, "movement=jump", `jump_height=${JUMPS[seed % 7][0]}`, `jump_distance=${JUMPS[seed % 7][1]}`),
]);

function follow(game: Cavern, moves: string): Cavern {
    for (const input of pilot(game.map, game.body, moves)) {
        game.step(input);
        if (game.outcome || game.isDead) break;
        if (game.time > 10 + moves.length) assert.fail(`the pilot is stuck at ${game.body.x},${game.body.y}`);
    }
    return game;
}

/** Each MUST move from a rest, and the tile where it ends. */
function* mustMoves(map: TileMap, x: number, y: number): Generator<[string, number, number]> {
    const isFree = (column: number, row: number) => tileAt(map, column, row) === "open";
    const { jump_height: height, jump_distance: distance } = map;
    if (isFree(x - 1, y)) yield ["L", x - 1, y];
    if (isFree(x + 1, y)) yield ["R", x + 1, y];
    if (map.movement === "flip") return yield ["F", x, y];
    for (let rise = 0; rise <= height && isFree(x, y - rise); rise++)
        for (const side of [-1, 1])
            for (let span = 0; isFree(x + side * span, y - rise); span++) {
                const isClear = (room: number) => upTo(span + 1).every((along) => upTo(room).every((up) => isFree(x + side * along, y - rise - up - 1)));
                if (span > 1 && !upTo(height - rise + 1).some((room) => span * span * height <= distance * distance * room && isClear(room))) break;
                yield [`J${"U".repeat(rise)}${(side < 0 ? "l" : "r").repeat(span)}`, x + side * span, y - rise];
            }
}

test("every MUST move from every rest can be made, and lands where it should", (context) => {
    let made = 0;
    for (const map of [...roughMaps, ...caverns.slice(0, 4)].map((each) => ({ ...each, objects: [], rooms: [] })))
        for (const { x, y } of spotsIn(map, boxOf(map)))
            for (const down of map.movement === "flip" ? [1, -1] : [1]) {
                if (tileAt(map, x, y) !== "open" || tileAt(map, x, y + down) !== "solid") continue;
                for (const [move, column, top] of mustMoves(map, x, y)) {
                    const gravity = move === "F" ? -down : down;
                    let row = top;
                    while (tileAt(map, column, row + gravity) === "open") row += gravity;
                    if (tileAt(map, column, row + gravity) !== "solid") continue;
                    const prize = { id: "prize", type: "collectible" as const, name: "", x: column, y: top, width: 1, height: 1 };
                    const game = follow(new Cavern({ ...map, objects: [prize] }, { x, y, down, keys: new Set() }), move);
                    const where = `${move} from ${x},${y} with jumps of ${map.jump_height} by ${map.jump_distance}`;
                    assert.deepEqual([game.deaths, game.collected.size, game.body.tile, game.body.down], [0, 1, { x: column, y: row }, gravity], where);
                    made++;
                }
            }
    assert.ok(made > 10_000);
    context.diagnostic(`${made} moves`);
});

/** Follows a body tile by tile, and throws at a move that is no MAY move. */
class Umpire {
    private lift = 0;
    private mayFlip = false;
    private readonly keys: Set<string>;
    private at: { x: number; y: number };
    private down: number;

    constructor(private readonly map: TileMap, game: Cavern) {
        [this.at, this.down, this.keys] = [game.body.tile, game.body.down, new Set(game.keys)];
        this.arrive(this.at.x, this.at.y);
    }

    follow({ tile, down, footing }: Body): void {
        if (down !== this.down) {
            // A flip just past a ledge is a flip on it and then the same steps, as long as no tile was fallen.
            assert.ok(this.map.movement === "flip" && this.mayFlip, "flipped in the air");
            [this.down, this.mayFlip] = [down, false];
        }
        this.arrive(tile.x, this.at.y);
        if (tile.y !== this.at.y) {
            this.lift = tile.y - this.at.y === down ? 0 : this.lift - 1;
            assert.ok(this.lift >= 0, "rose without lift");
            this.mayFlip = false;
            this.arrive(tile.x, tile.y);
        }
        if (footing !== undefined) for (const x of [footing, tile.x]) this.arrive(x, tile.y);
    }

    private isSolid(x: number, y: number): boolean {
        return tileAt(this.map, x, y) === "solid" || this.map.objects.some((each) => each.type === "gate" && holds(each, { x, y }) && !this.keys.has(each.name));
    }

    private arrive(x: number, y: number): void {
        assert.ok(Math.abs(x - this.at.x) + Math.abs(y - this.at.y) <= 1, "skipped a tile");
        assert.ok(tileAt(this.map, x, y) === "open" && !this.isSolid(x, y), "entered a tile that is not free");
        this.at = { x, y };
        for (const each of this.map.objects) if (each.type === "key" && holds(each, this.at)) this.keys.add(each.name);
        if (!this.isSolid(x, y + this.down)) return;
        this.mayFlip = true;
        this.lift = this.map.movement === "jump" ? this.map.jump_height + 1 : 0;
    }
}

function mash(game: Cavern, judged: TileMap, seed: number): void {
    const random = randomFrom(seed);
    let [umpire, body] = [new Umpire(judged, game), game.body];
    const input: Input = { direction: 0, isActing: false };
    for (let step = 0; step < 10_000 && !game.outcome; step++) {
        if (random() < 0.02) input.direction = Math.floor(random() * 3) - 1;
        if (random() < (step % 2000 < 1000 ? 0.02 : 0.3)) input.isActing = !input.isActing;
        game.step(input);
        if (body !== game.body) [umpire, body] = [new Umpire(judged, game), game.body];
        if (!game.isDead && !game.outcome) umpire.follow(body);
    }
}

test("random keys make nothing but MAY moves", () => {
    [...roughMaps, ...caverns].forEach((map, seed) => mash(new Cavern(map), map, seed));
});

test("the umpire objects to a body that jumps too high, or through rock", () => {
    const map = rough(0, jumping(0));
    assert.throws(() => mash(new Cavern({ ...map, jump_height: 5 }), map, 1), /without lift/);
    assert.throws(() => mash(new Cavern(map), { ...map, tiles: map.tiles.map((row, y) => (y === 13 ? "#".repeat(24) : row)) }, 1), /not free/);
});

test("the solution wins each cavern without a death", () => {
    for (const map of caverns) {
        const game = follow(new Cavern(map), map.solution);
        assert.deepEqual([game.outcome, game.deaths, game.keys.size], ["won", 0, 2]);
    }
});

function hold(game: Cavern, direction: number, seconds: number): void {
    for (const until = game.time + seconds; game.time < until && !game.outcome; ) game.step({ direction, isActing: false });
}

test("a gate is shut until its key is taken", () => {
    const game = new Cavern(drawn(["K.S.D.C.G"]));
    hold(game, 1, 2);
    assert.equal(game.body.tile.x, 3);
    hold(game, -1, 1);
    hold(game, 1, 2);
    assert.deepEqual([game.outcome, game.collected.size], ["won", 1]);
});

test("a key that is held from before a life begins does not flip", () => {
    const game = new Cavern(drawn(["^", ".", "S"]));
    while (game.time < 1) game.step({ direction: 0, isActing: true });
    assert.deepEqual([game.body.down, game.deaths], [1, 0]);
});

test("death returns to the first rest in the room, with the keys held there", () => {
    const rooms = [0, 4].map((x) => ({ id: `r${x}`, x, y: 0, width: 4, height: 3 }));
    const map = drawn(["S......#", "######K#", "######^#"], { rooms });
    const game = new Cavern(map);
    while (!game.isDead) game.step({ direction: 1, isActing: false });
    assert.equal(game.keys.size, 1);
    hold(game, 0, 1);
    assert.deepEqual([game.body.tile, game.keys.size, game.deaths], [{ x: 4, y: 0 }, 0, 1]);
    assert.notDeepEqual(game.body.tile, startOf(map));
});
