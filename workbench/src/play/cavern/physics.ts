// The platformer's body. It can make every MUST move, and nothing beyond the MAY moves (docs/cavern-movement.md).
// Lengths are in tiles and y grows downward. The player's tile is the one that holds the body's middle.
import type { TileMap } from "../../service/types";
import type { Spot } from "../../tiles/grid";

/** Seconds. At this rate the body moves less in a step than the room that it has in a passage one tile wide. */
export const STEP = 1 / 120;
const HALF_WIDTH = 0.3;
const HALF_HEIGHT = 0.375;
/** A jump climbs steadily while its key is held, and then coasts this much higher. */
export const COAST = 1.08;

/** How far a full jump passes `jump_height`. */
const SPARE_HEIGHT = 0.4;
const FASTEST_FALL = 22;
/** Seconds for which a jump or flip may be pressed after leaving a ledge, and before landing. */
const LATE = 0.08;
const EARLY = 0.12;
const SKIN = 1e-6;

export interface Input {
    /** -1, 0 or 1. */
    direction: number;
    /** Whether the key that jumps or flips is down. */
    isActing: boolean;
}

export interface Surroundings {
    isSolid(x: number, y: number): boolean;
    /** Is told of each tile that the player is in, in order. */
    touch(x: number, y: number): void;
}

/**
 * A jump is in the air at least as long as a parabola of its height, so it covers every chord if the parabola of
 * `jump_height` spans `jump_distance`. Long jumps get that from speed and then, to stay steerable, from lighter gravity.
 */
function paceOf({ movement, jump_height: height, jump_distance: distance }: TileMap): { speed: number; gravity: number } {
    if (movement === "flip") return { speed: 9, gravity: 70 };
    const [heaviest, span] = [55, 1.08 * distance];
    const speed = Math.min(Math.max(span / Math.sqrt((8 * height) / heaviest), 8), 12);
    return { speed, gravity: Math.min(heaviest, (8 * height * speed ** 2) / span ** 2) };
}

export class Body {
    x: number;
    y: number;
    /** Along gravity, in tiles a second. */
    fallSpeed = 0;
    /** The column whose floor carries the body, if it is at rest. At a ledge that may be the one beside its own. */
    footing?: number;
    readonly pace: { speed: number; gravity: number };

    private floorY: number;
    private climbsTo?: number;
    private sinceRest = Infinity;
    private sincePress = Infinity;
    /** A key that is still down from the last life is no press. */
    private wasActing = true;

    /** `down` is 1, or -1 when gravity is flipped. */
    constructor(
        private readonly map: TileMap,
        private readonly world: Surroundings,
        at: Spot,
        public down: number = 1,
    ) {
        this.x = at.x + 0.5;
        this.y = this.floorY = at.y + 0.5 + down * (0.5 - HALF_HEIGHT);
        this.pace = paceOf(map);
    }

    get tile(): Spot {
        return { x: Math.floor(this.x), y: Math.floor(this.y) };
    }

    /** Is true if a jump or a flip began. */
    step({ direction, isActing }: Input): boolean {
        this.sincePress = isActing && !this.wasActing ? 0 : this.sincePress + STEP;
        this.wasActing = isActing;
        const acts = this.sincePress <= EARLY && this.sinceRest <= LATE;
        if (acts) this.act();
        if (!isActing) this.climbsTo = undefined;
        this.walk(direction * this.pace.speed * STEP);
        this.fall();
        return acts;
    }

    private act(): void {
        this.sincePress = this.sinceRest = Infinity;
        if (this.map.movement === "flip") {
            this.down = -this.down;
            this.fallSpeed = 0;
        } else {
            this.fallSpeed = -Math.sqrt(2 * this.pace.gravity * COAST);
            this.climbsTo = this.floorY - (this.map.jump_height + SPARE_HEIGHT - COAST);
        }
    }

    private walk(distance: number): void {
        const side = Math.sign(distance);
        const column = Math.floor(this.x + distance + side * HALF_WIDTH);
        const isBlocked = side !== 0 && cellsAcross(this.y, HALF_HEIGHT).some((row) => this.world.isSolid(column, row));
        this.x = isBlocked ? column + 0.5 - side * (0.5 + HALF_WIDTH) : this.x + distance;
        this.world.touch(Math.floor(this.x), Math.floor(this.y));
    }

    private fall(): void {
        const before = this.fallSpeed;
        if (this.climbsTo !== undefined && this.y <= this.climbsTo) this.climbsTo = undefined;
        if (this.climbsTo === undefined) this.fallSpeed = Math.min(before + this.pace.gravity * STEP, FASTEST_FALL);
        const distance = (this.down * (before + this.fallSpeed) * STEP) / 2;
        const side = Math.sign(distance) || this.down;
        const row = Math.floor(this.y + distance + side * HALF_HEIGHT);
        const met = [Math.floor(this.x), ...cellsAcross(this.x, HALF_WIDTH)].find((column) => this.world.isSolid(column, row));
        this.y = met === undefined ? this.y + distance : row + 0.5 - side * (0.5 + HALF_HEIGHT);
        // A ceiling ends the climb but not the coasting, so a jump under a low roof still covers its chord.
        if (met !== undefined) this.climbsTo = undefined;
        this.footing = side === this.down ? met : undefined;
        this.sinceRest += STEP;
        this.world.touch(Math.floor(this.x), Math.floor(this.y));
        if (this.footing !== undefined) this.rest(this.footing);
    }

    /** To stand on a floor is to be in the tile above it, or the rim of a bed of spikes would be a ledge. */
    private rest(column: number): void {
        this.fallSpeed = this.sinceRest = 0;
        this.floorY = this.y;
        this.world.touch(column, Math.floor(this.y));
    }
}

function cellsAcross(middle: number, half: number): number[] {
    return [Math.floor(middle - half + SKIN), Math.floor(middle + half - SKIN)];
}
