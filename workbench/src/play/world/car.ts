// A body on wheels, which handles as a kart does in an arcade.
import { MathUtils, type Vector3 } from "three";
import { Body } from "./body";
import type { Level } from "./level";
import type { Spot } from "./route";
import { easing, type Input, STEP } from "./simulation";

/** Metres a second. */
export const TOP_SPEED = 33;
const [BOOSTED_SPEED, REVERSE_SPEED] = [46, 9];
/** Metres a second, each second. */
const [PULL, BRAKE, SLOPE_PULL] = [20, 32, 6];
/** Seconds that a full charge lasts. */
const BOOST_SECONDS = 2.2;
/** Metres between the middles of two cars that touch, side by side and nose to tail. */
const [WIDTH, LENGTH] = [1.9, 2.8];

export class Car extends Body {
    /** From -1 to 1, to the right. */
    wheel = 0;
    /** From 0 to 1. Drifting fills it, and boosting spends it. */
    charge = 0.5;
    /** Seconds of boost that cost no charge. */
    freeBoost = 0;
    isBoosting = false;
    isDrifting = false;

    constructor(level: Level, spot: Spot) {
        super(level, { radius: 0.9, height: 1.4, clearance: 0.25, cling: 0.3 }, spot);
    }

    /** Negative in reverse. */
    get speed(): number {
        return this.velocity.dot(this.forward);
    }

    /** One step. It gives the speed that walls took away. */
    drive(input: Input): number {
        this.remember();
        this.wheel += (MathUtils.clamp(input.steer + input.right, -1, 1) - this.wheel) * easing(9);
        this.isDrifting = input.jump && this.speed > 10 && Boolean(this.floor);
        const isSpending = input.boost && this.charge > (this.isBoosting ? 0 : 0.15);
        this.isBoosting = isSpending || (this.freeBoost -= STEP) > 0;
        const gain = isSpending ? -1 / BOOST_SECONDS : this.isDrifting ? 0.5 * Math.abs(this.wheel) : 0.04;
        this.charge = MathUtils.clamp(this.charge + gain * STEP, 0, 1);
        if (this.floor) this.roll(input.forward);
        const impact = this.travel();
        if (impact > 0) this.glance(impact);
        this.lean(14);
        return impact;
    }

    /** Pushes it off another car, and gives the speed at which they met. */
    bounceOff(position: Vector3, velocity: Vector3): number {
        const away = this.position.clone().sub(position);
        const depth = MathUtils.lerp(WIDTH, LENGTH, away.clone().normalize().dot(this.forward) ** 2) - away.length();
        if (depth <= 0) return 0;
        away.projectOnPlane(this.up).normalize();
        const closing = Math.max(velocity.dot(away) - this.velocity.dot(away), 0);
        this.position.addScaledVector(away, Math.min(depth / 2, 0.2));
        this.velocity.addScaledVector(away, 0.6 * closing);
        return closing;
    }

    private roll(pedal: number): void {
        const { speed, velocity } = this;
        const agility = MathUtils.clamp(speed / 5, -1, 1) * (2.1 - (0.6 * Math.abs(speed)) / TOP_SPEED);
        this.turn(this.wheel * agility * (this.isDrifting ? 1.3 : 1) * STEP);

        let push = -0.35 * speed - Math.sign(speed);
        if (pedal < 0) push = speed > 0 ? BRAKE * pedal : PULL * (pedal - speed / REVERSE_SPEED);
        else if (this.isBoosting) push = 2.2 * PULL * (1 - speed / BOOSTED_SPEED);
        else if (pedal > 0) push = PULL * (pedal - speed / TOP_SPEED);
        if (pedal !== 0 && !this.level.hasSurfaceGravity) push -= SLOPE_PULL * this.forward.y;

        // Tyres turn most of a slide into headway.
        const slide = velocity.dot(this.right) * (1 - easing(this.isDrifting ? 2.6 : 9));
        const rolling = this.speed;
        const kept = Math.sign(rolling) * Math.sqrt(Math.max(velocity.lengthSq() - slide * slide, 0));
        velocity.copy(this.forward).multiplyScalar(MathUtils.lerp(rolling, kept, 0.7) + push * STEP).addScaledVector(this.right, slide);
    }

    /** A wall costs speed, and swings the nose along it. */
    private glance(impact: number): void {
        this.velocity.multiplyScalar(Math.max(1 - 0.025 * impact, 0.6));
        if (this.speed > 1) this.turn(0.2 * this.bearingOf(this.position.clone().add(this.velocity)));
    }
}
