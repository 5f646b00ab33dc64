// Something that moves over a level's floor: it rides on a ray, and a capsule above that keeps it out of the walls.
import { Line3, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { type Level, UP } from "./level";
import type { Spot } from "./route";
import { easing, STEP } from "./simulation";
import type { Hit } from "./solid";

/** Metres a second, each second. More than on Earth, as jumps would feel slow. */
const GRAVITY = 22;
const FASTEST_FALL = 45;

/** Metres. */
export interface Build {
    radius: number;
    height: number;
    /** It passes over what is lower. */
    clearance: number;
    /** It stays on a floor that drops by less in one move. */
    cling: number;
}

/** The rotation that has -Z forward and +Y up. */
export function rotationOf({ forward, up }: Omit<Spot, "position">): Quaternion {
    return new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), forward, up));
}

export class Body implements Spot {
    /** Of its feet. */
    readonly position = new Vector3();
    readonly forward = new Vector3();
    readonly up = new Vector3();
    readonly velocity = new Vector3();
    /** What it stands on. */
    floor?: Hit;
    /** Seconds since it last stood. */
    airTime = 0;
    private before = { position: new Vector3(), rotation: new Quaternion() };

    constructor(
        protected readonly level: Level,
        readonly build: Build,
        spot: Spot,
    ) {
        this.moveTo(spot);
    }

    get right(): Vector3 {
        return this.forward.clone().cross(this.up);
    }

    /** Whether it has fallen off the level. */
    get isLost(): boolean {
        return this.airTime > 1.3 && !this.level.solid.cast(this.position, this.up.clone().negate(), this.level.hasSurfaceGravity ? 8 : 500);
    }

    moveTo(spot: Spot): void {
        this.position.copy(spot.position);
        this.forward.copy(spot.forward);
        this.tiltTo(spot.up, 1);
        this.velocity.setScalar(0);
        this.airTime = 0;
        this.remember();
    }

    above(metres: number): Vector3 {
        return this.position.clone().addScaledVector(this.up, metres);
    }

    /** Radians that it would have to turn to the right to face a point. */
    bearingOf(point: Vector3): number {
        const offset = point.clone().sub(this.position);
        return Math.atan2(offset.dot(this.right), offset.dot(this.forward));
    }

    turn(radians: number): void {
        this.forward.applyAxisAngle(this.up, -radians);
    }

    /** Puts an object where the body was, `blend` of the way through the last step. */
    place(object: Object3D, blend: number): void {
        object.position.lerpVectors(this.before.position, this.position, blend);
        object.quaternion.slerpQuaternions(this.before.rotation, rotationOf(this), blend);
    }

    /** Begins a step. */
    protected remember(): void {
        this.before = { position: this.position.clone(), rotation: rotationOf(this) };
    }

    protected tiltTo(up: Vector3, share: number): void {
        this.up.lerp(up, share).normalize();
        this.forward.projectOnPlane(this.up);
        if (this.forward.lengthSq() < 1e-6) this.forward.set(this.up.y, this.up.z, -this.up.x).cross(this.up);
        this.forward.normalize();
    }

    /** Leans with the floor, at `rate` a second. A kerb's side is no floor. */
    protected lean(rate: number): void {
        const { floor, level } = this;
        if (floor && floor.normal.dot(level.hasSurfaceGravity ? this.up : UP) > 0.65) this.tiltTo(floor.normal, easing(rate));
        else if (!floor && !level.hasSurfaceGravity) this.tiltTo(UP, easing(2));
    }

    /** Ends a step. It gives the speed that walls took away. */
    protected travel(): number {
        if (!this.floor && this.velocity.dot(this.up) > -FASTEST_FALL)
            this.velocity.addScaledVector(this.level.hasSurfaceGravity ? this.up : UP, -GRAVITY * STEP);
        const moves = Math.ceil((this.velocity.length() * STEP) / (this.build.radius / 2)) || 1;
        let impact = 0;
        for (let move = 0; move < moves; move++) {
            this.position.addScaledVector(this.velocity, STEP / moves);
            impact += this.leaveWalls();
            this.land();
        }
        this.airTime = this.floor ? 0 : this.airTime + STEP;
        return impact;
    }

    private leaveWalls(): number {
        const { radius, height, clearance } = this.build;
        const axis = new Line3(this.above(clearance + radius), this.above(Math.max(height - radius, clearance + radius + 0.01)));
        let impact = 0;
        this.level.solid.overlap(axis, radius, (away, depth) => {
            const rise = away.dot(this.up);
            if (rise > 0.9) return;
            // Walls push straight out, so that nothing climbs or sinks by running at them.
            if (rise > 0 || this.floor) away.projectOnPlane(this.up).normalize();
            for (const point of [this.position, axis.start, axis.end]) point.addScaledVector(away, depth);
            const closing = Math.max(-this.velocity.dot(away), 0);
            this.velocity.addScaledVector(away, closing);
            impact += closing;
        });
        return impact;
    }

    private land(): void {
        const { radius, clearance, cling } = this.build;
        const lift = clearance + radius;
        const [from, down] = [this.above(lift), this.up.clone().negate()];
        const reach = lift + (this.floor ? cling : 0);
        let floor = this.level.solid.cast(from, down, reach);
        // A toe on the edge is enough.
        for (let side = 0; side < 4 && !floor; side++) {
            const toe = this.forward.clone().applyAxisAngle(this.up, (side * Math.PI) / 2);
            floor = this.level.solid.cast(toe.multiplyScalar(0.8 * radius).add(from), down, reach);
        }
        if (floor) this.position.addScaledVector(this.up, lift - floor.distance);
        const isRising = !this.floor && this.velocity.dot(this.up) > 1;
        this.floor = isRising ? undefined : floor;
        if (this.floor) this.velocity.projectOnPlane(this.up);
    }
}
