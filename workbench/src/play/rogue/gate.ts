// Bars across a doorway, which stop bodies, shots and sight until they are opened.
import { Vector3 } from "three";
import { type Body, rotationOf } from "../world/body";
import type { Marker } from "../world/level";

/** Metres that a body is kept from the bars, and by which they reach past the doorway. */
const MARGIN = 0.6;

export class Gate {
    /** The time at which it was opened. */
    opened?: number;

    constructor(readonly marker: Marker) {}

    get isShut(): boolean {
        return this.opened === undefined;
    }

    holdBack(body: Body): void {
        const local = this.toLocal(body.position);
        if (!this.isShut || !this.covers(local) || Math.abs(local.z) >= MARGIN) return;
        body.position.addScaledVector(this.marker.forward, local.z - (local.z < 0 ? -MARGIN : MARGIN));
    }

    isBetween(from: Vector3, to: Vector3): boolean {
        if (!this.isShut) return false;
        const [one, other] = [this.toLocal(from), this.toLocal(to)];
        return one.z * other.z < 0 && this.covers(one.lerp(other, one.z / (one.z - other.z)));
    }

    private toLocal(point: Vector3): Vector3 {
        return new Vector3().subVectors(point, this.marker.position).applyQuaternion(rotationOf(this.marker).invert());
    }

    private covers({ x, y }: Vector3): boolean {
        return Math.abs(x) < this.marker.width / 2 + MARGIN && y > -2 * MARGIN && y < this.marker.height + MARGIN;
    }
}
