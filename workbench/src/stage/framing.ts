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

/** The nearest pose that has every point in the picture. `back` is a unit vector from the target to the camera. */
export function poseToSee(points: Vector3[], back: Vector3, lens: Lens): Pose {
    const toWorld = new Matrix4().lookAt(back, new Vector3(), new Vector3(0, 1, 0));
    const toView = toWorld.clone().transpose();
    // Each side of the picture is a plane, which is pushed out until it touches the last point.
    let [right, left, top, bottom, nearest, furthest] = [-Infinity, -Infinity, -Infinity, -Infinity, -Infinity, Infinity];
    const seen = new Vector3();
    for (const point of points) {
        const { x, y, z } = seen.copy(point).applyMatrix4(toView);
        right = Math.max(right, z + x / lens.across);
        left = Math.max(left, z - x / lens.across);
        top = Math.max(top, z + y / lens.up);
        bottom = Math.max(bottom, z - y / lens.up);
        nearest = Math.max(nearest, z);
        furthest = Math.min(furthest, z);
    }
    const target = new Vector3(((right - left) / 2) * lens.across, ((top - bottom) / 2) * lens.up, (nearest + furthest) / 2);
    const position = target.clone().setZ(Math.max((right + left) / 2, (top + bottom) / 2, nearest + 1e-3));
    return { target: target.applyMatrix4(toWorld), position: position.applyMatrix4(toWorld) };
}

/** Of those from each direction, the first that shows the points about as large as any does. */
export function bestPose(points: Vector3[], backs: Vector3[], lens: Lens): Pose {
    const poses = backs.map((back) => poseToSee(points, back, lens));
    const distances = poses.map((pose) => pose.position.distanceTo(pose.target));
    const least = Math.min(...distances);
    return poses[distances.findIndex((distance) => distance <= least * 1.03)];
}
