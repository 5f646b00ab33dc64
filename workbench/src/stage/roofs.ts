// Finds the roofs of modules. A vertex's *lift* is its height over the piece's floor, as a share of the greatest.
import { BufferAttribute, DoubleSide, FrontSide, type Intersection, type Material, type Mesh, Quaternion, Raycaster, Vector3 } from "three";
import type { Level, Thing } from "./level";

const PROBES = 24;
/** Metres over a waypoint that count as its floor. */
const FLOOR = 0.5;

/** Each socket stands on the floor and leans with it, so the floor is a blend of their planes. */
function heightsOver(mesh: Mesh, thing: Thing): Float32Array {
    const planes = (thing.sockets ?? []).map(({ translation, rotation }) => ({
        origin: new Vector3(...translation),
        up: new Vector3(0, 1, 0).applyQuaternion(new Quaternion(...rotation)),
    }));
    const positions = mesh.geometry.getAttribute("position");
    const offset = new Vector3();
    return Float32Array.from({ length: positions.count }, (_, index) => {
        let [sum, weights] = [0, 0];
        for (const { origin, up } of planes) {
            const weight = 1 / (offset.fromBufferAttribute(positions, index).sub(origin).lengthSq() + 1e-6);
            sum += weight * offset.dot(up);
            weights += weight;
        }
        return weights ? sum / weights : 0;
    });
}

export function measureLifts(level: Level): void {
    for (const thing of level.ofKind("module")) {
        if (thing.meshes.every((mesh) => mesh.geometry.hasAttribute("lift"))) continue;
        const heights = thing.meshes.map((mesh) => heightsOver(mesh, thing));
        const top = Math.max(...heights.map((list) => list.reduce((most, height) => Math.max(most, height), 1e-3)));
        thing.meshes.forEach((mesh, index) => {
            mesh.geometry.setAttribute("lift", new BufferAttribute(heights[index].map((height) => height / top), 1));
        });
    }
}

/** It is 0 on what has not been measured. */
export function liftAt({ object, face, barycoord }: Intersection): number {
    const { geometry } = object as Mesh;
    if (!geometry.hasAttribute("lift") || !face || !barycoord) return 0;
    return new Vector3(...[face.a, face.b, face.c].map((corner) => geometry.getAttribute("lift").getX(corner))).dot(barycoord);
}

/** A kit that is built to be seen from inside has walls and roofs only while their backs are drawn too. */
export function drawBacks(level: Level, isDrawn: boolean): void {
    for (const material of new Set(level.ofKind("module").flatMap((thing) => thing.meshes.map((mesh) => mesh.material as Material)))) {
        material.userData.side ??= material.side;
        material.side = isDrawn ? DoubleSide : material.userData.side;
        material.shadowSide = material.side === FrontSide ? FrontSide : DoubleSide;
        material.needsUpdate = true;
    }
}

/** Whether most of the main way is hidden from above, by the faces that are now drawn. */
export function isRoofed(level: Level): boolean {
    const waypoints = level.routes[0]?.waypoints ?? [];
    const probes = waypoints.filter((_, index) => index % Math.ceil(waypoints.length / PROBES) === 0);
    const covered = probes.filter((waypoint) => {
        const up = new Vector3(...waypoint.up);
        const above = new Vector3(...waypoint.position).addScaledVector(up, level.size);
        const ray = new Raycaster(above, up.negate(), 0, level.size - FLOOR);
        return ray.intersectObjects(level.things.get(waypoint.in)?.meshes ?? [], false).length > 0;
    });
    return covered.length > probes.length / 2;
}
