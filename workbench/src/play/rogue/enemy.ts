// A creature sleeps until it sees the player, chases along the navmesh, and rears up before it bites or spits.
import { MathUtils, Vector3 } from "three";
import type { Level } from "../world/level";
import type { Spot } from "../world/route";
import { STEP } from "../world/simulation";
import { Walker } from "../world/walker";
import type { Breed } from "./arsenal";

/** `size` and `reach` are metres; `health` and `speed` multiply the breed's; `rest` is seconds between attacks. */
export const RANKS = {
    biter: { size: 1.6, health: 0.4, speed: 1.15, reach: 2.3, damage: 9, rest: 0.8, score: 100 },
    spitter: { size: 2, health: 0.55, speed: 0.7, reach: 13, damage: 11, rest: 1.9, score: 150 },
    queen: { size: 3.8, health: 3, speed: 0.6, reach: 15, damage: 16, rest: 1.1, score: 1000 },
};
export type Rank = keyof typeof RANKS;

const SIGHT = 26;
/** Metres of path beyond which it gives up. */
const PATIENCE = 60;
/** Seconds. */
export const WIND_UP = 0.4;
const THINK = 0.35;

export class Enemy extends Walker {
    health: number;
    isAwake = false;
    /** Seconds until the attack that it has begun. */
    rearing = 0;
    /** Seconds since it was last hit. */
    unhurt = Infinity;
    private resting = 0;
    private thinking = 0;
    private seesPrey = false;
    private path: Vector3[] = [];

    constructor(
        level: Level,
        spot: Spot,
        readonly breed: Breed,
        readonly rank: Rank,
        toughness: number,
    ) {
        super(level, spot);
        this.health = breed.health * RANKS[rank].health * toughness;
    }

    get radius(): number {
        return RANKS[this.rank].size * 0.42;
    }

    get middle(): Vector3 {
        return this.above(this.radius * 0.8);
    }

    /** Is true in the step in which it attacks. */
    hunt(prey: Walker, pack: Enemy[], canSee: (from: Vector3, to: Vector3) => boolean): boolean {
        const { reach, rest } = RANKS[this.rank];
        const distance = this.position.distanceTo(prey.position);
        this.unhurt += STEP;
        this.resting -= STEP;
        if ((this.thinking -= STEP) <= 0) {
            this.thinking = THINK;
            this.seesPrey = distance < SIGHT && canSee(this.above(1), prey.above(1.3));
            if (this.isAwake || this.seesPrey) this.plan(prey);
        }
        if (!this.isAwake) return false;

        const isInReach = this.seesPrey && distance < reach;
        const wasRearing = this.rearing > 0;
        this.rearing = Math.max(this.rearing - STEP, 0);
        if (!wasRearing && isInReach && this.resting <= 0) [this.rearing, this.resting] = [WIND_UP, WIND_UP + rest];
        this.approach(prey, pack, wasRearing || (this.seesPrey && distance < reach * 0.75));
        return wasRearing && this.rearing === 0;
    }

    private plan(prey: Walker): void {
        const path = this.level.navmesh?.path(this.position, prey.position, PATIENCE);
        this.path = path?.slice(1) ?? [];
        this.isAwake = Boolean(path) || this.seesPrey || !this.floor;
    }

    private approach(prey: Walker, pack: Enemy[], isHalted: boolean): void {
        while (this.path.length && this.path[0].distanceTo(this.position) < 0.4) this.path.shift();
        const target = (isHalted ? undefined : this.path[0]) ?? prey.position;
        const speed = isHalted ? 0 : this.breed.speed * RANKS[this.rank].speed;
        const wish = target.clone().sub(this.position).projectOnPlane(this.up).setLength(speed);
        for (const other of pack) {
            const away = this.position.clone().sub(other.position);
            const squeeze = this.radius + other.radius - away.length();
            if (other !== this && squeeze > 0) wish.add(away.setLength(4 * squeeze));
        }
        const isSafe = this.hasFloorAt(wish.clone().setLength(0.6));
        this.stride(isSafe ? wish : new Vector3(), MathUtils.clamp(this.bearingOf(target), -7 * STEP, 7 * STEP));
    }
}
