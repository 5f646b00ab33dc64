// Plays a move list with the keys that a person has.
import type { TileMap } from "../../service/types";
import { type Body, COAST, type Input, STEP } from "./physics";

/** What leads from one rest to the next. Falls need no key. */
const LEGS = /[LRF]|JU*[lr]*/g;
const IDLE: Input = { direction: 0, isActing: false };

function* settle(body: Body, column: number): Generator<Input> {
    while (toward(body, column) !== 0 || body.footing === undefined) yield { direction: toward(body, column), isActing: false };
}

function toward(body: Body, column: number): number {
    const distance = column + 0.5 - body.x;
    return Math.abs(distance) > 0.6 * body.pace.speed * STEP ? Math.sign(distance) : 0;
}

/** Tops out as low as the chord allows, which is as high as the map is sure to have room for. */
function* leap(map: TileMap, body: Body, rise: number, column: number): Generator<Input> {
    const span = Math.abs(column - body.tile.x);
    const top = rise + (span > 1 ? Math.ceil((span * span * map.jump_height) / map.jump_distance ** 2) : 0);
    if (top === 0) return;
    const floor = body.y;
    yield { direction: 0, isActing: true };
    while (body.fallSpeed < 0) {
        const height = floor - body.y;
        yield { direction: height >= rise ? toward(body, column) : 0, isActing: height + COAST < top + 0.1 };
    }
}

/** The input for each step of the body, until the moves are made. */
export function* pilot(map: TileMap, body: Body, moves: string): Generator<Input, void> {
    yield* settle(body, body.tile.x);
    for (const [leg] of moves.matchAll(LEGS)) {
        const count = (letters: RegExp) => leg.match(letters)?.length ?? 0;
        const column = body.tile.x + count(/r/gi) - count(/l/gi);
        if (leg === "F") yield* [{ direction: 0, isActing: true }, IDLE];
        if (leg[0] === "J") yield* leap(map, body, count(/U/g), column);
        yield* settle(body, column);
    }
}
