// Where a camera must stand to see all of something.
import { type Box3, Matrix4, Vector3 } from "three";

export interface Pose {
    target: Vector3;
    position: Vector3;
}

/** The tangents of half the field of view. */
export interface Lens {
    across: number;
    up: number;
}

export function cornersOf({ min, max }: Box3): Vector3[] {
    return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => new Vector3(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z));
}

function extremes(points: Vector3[], measure: (point: Vector3) => number): [least: number, most: number] {
    let [least, most] = [Infinity, -Infinity];
    for (const value of points.map(measure)) [least, most] = [Math.min(least, value), Math.max(most, value)];
    return [least, most];
}

/** In the camera's frame, the place along `axis` and the z from which the points just fill that much of a view. */
function fit(points: Vector3[], axis: "x" | "y", tangent: number): { at: number; z: number } {
    // Each side of the picture is a plane, which is pushed out until it touches the last point.
    const [high, low] = [1, -1].map((side) => extremes(points, (point) => point.z + (side * point[axis]) / tangent)[1]);
    return { at: ((high - low) / 2) * tangent, z: (high + low) / 2 };
}

/** Where the points leave equal margins, seen from `z`: it is the narrower view that just fits from there. */
function middleFrom(z: number, points: Vector3[], axis: "x" | "y", tangent: number): number {
    let [narrow, wide] = [0, tangent];
    for (let halving = 0; halving < 12; halving++) {
        const between = (narrow + wide) / 2;
        if (fit(points, axis, between).z > z) narrow = between;
        else wide = between;
    }
    return fit(points, axis, wide).at;
}

/** The nearest pose that has every point in the picture. `back` is a unit vector from the target to the camera. */
export function poseToSee(points: Vector3[], back: Vector3, lens: Lens): Pose {
    const toWorld = new Matrix4().lookAt(back, new Vector3(), new Vector3(0, 1, 0));
    const toView = toWorld.clone().transpose();
    const seen = points.map((point) => point.clone().applyMatrix4(toView));
    const [furthest, nearest] = extremes(seen, (point) => point.z);
    const z = Math.max(fit(seen, "x", lens.across).z, fit(seen, "y", lens.up).z, nearest + 1e-3);
    const position = new Vector3(middleFrom(z, seen, "x", lens.across), middleFrom(z, seen, "y", lens.up), z);
    const target = position.clone().setZ((nearest + furthest) / 2);
    return { target: target.applyMatrix4(toWorld), position: position.applyMatrix4(toWorld) };
}

/** Of those from each direction, the first that shows the points about as large as any does. */
export function bestPose(points: Vector3[], backs: Vector3[], lens: Lens): Pose {
    const poses = backs.map((back) => poseToSee(points, back, lens));
    const distances = poses.map((pose) => pose.position.distanceTo(pose.target));
    const least = Math.min(...distances);
    return poses[distances.findIndex((distance) => distance <= least * 1.03)];
}
