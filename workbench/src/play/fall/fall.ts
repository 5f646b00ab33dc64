// A fall through a formation at the speed that it was made for, so that each part goes by as its music is heard.
import { Line3, MathUtils, Vector3 } from "three";
import { valueAt } from "../../json";
import type { JsonObject } from "../../service/types";
import type { Level } from "../world/level";
import { easing, IDLE, type Input, Simulation, STEP } from "../world/simulation";

/** Seconds before the top is reached and the music begins. */
export const LEAD_IN = 2;
/** Metres. */
const [DIVER_RADIUS, GEM_REACH, WIDEST_SWING, ROAM] = [0.45, 1.5, 3.5, 6];
/** Seconds after a crash in which there is no other. */
const DAZE = 0.8;
const BEST_MULTIPLIER = 8;

export interface Gem {
    position: Vector3;
    isTaken: boolean;
}

/** Seen from the diver, +X is to the right and -Z is forward. */
export class Fall extends Simulation {
    readonly position = new Vector3();
    readonly velocity = new Vector3();
    /** One a beat, from the top down. */
    readonly gems: Gem[];
    /** Metres a second, down and sideways. */
    readonly speed: number;
    private readonly agility: number;
    /** The first gem that has not gone by. */
    next = 0;
    score = 0;
    streak = 0;
    crashes = 0;
    private crashed = -Infinity;

    /** `music` is what the plan holds of it. Without beats, there are two gems a second. */
    constructor(
        private readonly level: Level,
        /** Metres. */
        readonly length: number,
        music?: JsonObject,
    ) {
        super();
        this.speed = Number(level.options.speed);
        this.agility = Math.max(1.5 * Number(level.options.steering ?? 0), 13);
        this.position.y = LEAD_IN * this.speed;
        const heard = (valueAt(music, ["beats"]) ?? []) as number[];
        const beats = heard.length ? heard : Array.from({ length: Math.ceil((2 * length) / this.speed) }, (_, index) => index / 2);
        this.gems = beats.filter((beat) => beat * this.speed < length).map((beat) => ({ position: this.gemAt(beat), isTaken: false }));
    }

    /** Seconds into the music; negative before it. */
    get songTime(): number {
        return this.time - LEAD_IN;
    }

    get multiplier(): number {
        return Math.min(1 + Math.floor(this.streak / 4), BEST_MULTIPLIER);
    }

    /** What a scripted diver would do: keep to the open way, and lean out for the next gem. */
    readonly script = (): Input => {
        const depth = -this.position.y;
        const gem = this.gems[this.next]?.position;
        const aim = this.wayAt(depth + 0.15 * this.speed);
        if (gem && this.isOpen(this.position, gem)) aim.copy(gem);
        const wish = aim.sub(this.position).multiplyScalar(9).addScaledVector(this.velocity, -0.4).setY(0).divideScalar(this.agility).clampLength(0, 1);
        return { ...IDLE, right: wish.x, forward: -wish.z };
    };

    protected advance(input: Input): void {
        const from = this.position.clone();
        const wish = new Vector3(input.right + input.steer, 0, -input.forward).clampLength(0, 1).multiplyScalar(this.agility);
        this.position.addScaledVector(this.velocity.lerp(wish, easing(9)), STEP).setY(-this.songTime * this.speed);
        const { min, max } = this.level.solid.bounds;
        for (const axis of ["x", "z"] as const)
            this.position[axis] = MathUtils.clamp(this.position[axis], Math.min(min[axis], 0) - ROAM, Math.max(max[axis], 0) + ROAM);

        if (this.time - this.crashed > DAZE && !this.isOpen(from, this.position)) {
            [this.crashed, this.streak] = [this.time, 0];
            this.crashes++;
            this.tell("hurt");
        }
        while (this.next < this.gems.length && this.gems[this.next].position.y >= this.position.y) this.pass(this.gems[this.next++]);
        if (-this.position.y >= this.length) this.end("won");
    }

    private pass(gem: Gem): void {
        gem.isTaken = Math.hypot(gem.position.x - this.position.x, gem.position.z - this.position.z) < GEM_REACH;
        this.streak = gem.isTaken ? this.streak + 1 : 0;
        if (gem.isTaken) this.score += 10 * this.multiplier;
    }

    /** The level's open way, or the axis. Its waypoints are evenly spaced in depth. */
    private wayAt(depth: number): Vector3 {
        const points = this.level.route?.waypoints ?? [];
        if (points.length < 2) return new Vector3(0, -depth, 0);
        const place = MathUtils.clamp(depth / -points[points.length - 1].position.y, 0, 1) * (points.length - 1);
        const index = Math.min(Math.floor(place), points.length - 2);
        return points[index].position.clone().lerp(points[index + 1].position, place - index).setY(-depth);
    }

    /** Gems swing round the way, as far as there is room to fetch them and get back. */
    private gemAt(seconds: number): Vector3 {
        const depth = seconds * this.speed;
        const angle = 1.1 * seconds + 1.6 * Math.sin(0.6 * seconds);
        const offset = new Vector3(Math.cos(angle), 0, Math.sin(angle));
        const [before, after] = [-0.3, 0.3].map((time) => this.wayAt(depth + time * this.speed));
        for (let swing = Math.min(WIDEST_SWING, seconds); swing > 0.5; swing -= 1) {
            const gem = this.wayAt(depth).addScaledVector(offset, swing);
            if (this.isOpen(before, gem, 1.2) && this.isOpen(gem, after, 1.2)) return gem;
        }
        return this.wayAt(depth);
    }

    private isOpen(from: Vector3, to: Vector3, radius: number = DIVER_RADIUS): boolean {
        let isOpen = true;
        this.level.solid.overlap(new Line3(from, to), radius, () => (isOpen = false));
        return isOpen;
    }
}
