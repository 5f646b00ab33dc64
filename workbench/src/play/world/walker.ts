// A body on legs.
import { MathUtils, type Vector3 } from "three";
import { Body } from "./body";
import { type Level, onFloor, PLAYER_HEIGHT } from "./level";
import type { Spot } from "./route";
import { easing, type Input, STEP } from "./simulation";

export const EYE_HEIGHT = 1.6;
/** Metres a second. */
const [WALK, RUN, JUMP] = [6.5, 9.5, 8];
/** Radians a second, by the keys. */
const TURN = 2.6;
/** Seconds after walking off an edge in which a jump still counts. */
const GRACE = 0.12;

export class Walker extends Body {
    /** Radians that it looks up. */
    pitch = 0;
    private safe: Spot;

    constructor(level: Level, spot: Spot) {
        super(level, { radius: 0.32, height: PLAYER_HEIGHT - 0.1, clearance: 0.45, cling: 0.4 }, spot);
        this.safe = spot;
    }

    get gaze(): Vector3 {
        return this.forward.clone().applyAxisAngle(this.right, this.pitch);
    }

    obey(input: Input): void {
        const wish = this.forward.clone().multiplyScalar(input.forward).addScaledVector(this.right, input.right);
        this.pitch = MathUtils.clamp(this.pitch + input.tilt, -1.45, 1.45);
        this.stride(wish.clampLength(0, 1).multiplyScalar(input.boost ? RUN : WALK), input.turn + input.steer * TURN * STEP, input.jump);
        if (this.floor && this.position.distanceTo(this.safe.position) > 1 && this.hasFloorAllRound())
            this.safe = { position: this.position.clone(), forward: this.forward.clone(), up: this.up.clone() };
    }

    /** One step, at the velocity that it wishes for, turning by `turn` radians. */
    stride(wish: Vector3, turn: number, isJumping: boolean = false): void {
        this.remember();
        this.turn(turn);
        let rise = this.velocity.dot(this.up);
        if (isJumping && this.airTime < GRACE) [rise, this.floor, this.airTime] = [JUMP, undefined, GRACE];
        this.velocity.lerp(wish, easing(this.floor ? 13 : 8)).projectOnPlane(this.up).addScaledVector(this.up, rise);
        this.travel();
        if (this.level.hasSurfaceGravity) this.lean(9);
    }

    /** Whether there is floor at an offset from its feet, or a safe drop below that. */
    hasFloorAt(offset: Vector3): boolean {
        const place = this.position.clone().add(offset);
        return Boolean(onFloor(this.level, { position: place, forward: this.forward, up: this.up }, 2.5));
    }

    /** Goes back to where it last stood well away from any edge. */
    rescue(): void {
        this.moveTo(this.safe);
    }

    private hasFloorAllRound(): boolean {
        return [this.forward, this.right].every((axis) => [-0.7, 0.7].every((far) => this.hasFloorAt(axis.clone().multiplyScalar(far))));
    }
}
