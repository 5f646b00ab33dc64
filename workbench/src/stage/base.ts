// What a level is stood on, so that it does not hang in the air. It is no part of the level.
import { BufferGeometry, CircleGeometry, DoubleSide, Mesh, MeshLambertMaterial, type Object3D, ShadowMaterial, Vector3 } from "three";
import { group } from "./drawing";
import { boxOf, type Level, type Thing } from "./level";

/** Shares of the level's size. */
const THICKNESS = 0.02;
const TOLERANCE = 1e-5;

/** The vertices of the things that lie on that plane, in order along it. */
function borderOf(things: Thing[], axis: "x" | "z", at: number, tolerance: number): Vector3[] {
    const border: Vector3[] = [];
    const vertex = new Vector3();
    for (const thing of things) {
        if (boxOf(thing).min[axis] > at + tolerance || boxOf(thing).max[axis] < at - tolerance) continue;
        for (const positions of thing.meshes.map((mesh) => mesh.geometry.getAttribute("position")))
            for (let index = 0; index < positions.count; index++)
                if (Math.abs(vertex.fromBufferAttribute(positions, index).applyMatrix4(thing.matrix)[axis] - at) <= tolerance) border.push(vertex.clone());
    }
    const along = axis === "x" ? "z" : "x";
    return border.sort((one, other) => one[along] - other[along]);
}

/** Between each border and the heights that `other` gives for it. */
function walls(borders: Vector3[][], other: (height: number) => number, color: number): Mesh {
    const corners = borders.flatMap((border) =>
        border.slice(1).flatMap((to, index) => {
            const from = border[index];
            const [otherFrom, otherTo] = [from, to].map((end) => end.clone().setY(other(end.y)));
            return [from, to, otherTo, from, otherTo, otherFrom];
        }),
    );
    return new Mesh(new BufferGeometry().setFromPoints(corners), new MeshLambertMaterial({ color, side: DoubleSide, flatShading: true }));
}

function sidesOfLand(level: Level): Object3D | undefined {
    const chunks = level.ofKind("terrain");
    if (chunks.length === 0) return undefined;
    const { min, max } = chunks.map(boxOf).reduce((all, each) => all.union(each));
    const borders = (["x", "z"] as const).flatMap((axis) => [min, max].map((end) => borderOf(chunks, axis, end[axis], level.size * TOLERANCE)));
    const sides = group(walls(borders, () => min.y - level.size * THICKNESS, 0x8a6a4c));
    const sea = level.things.get("sea");
    const seaLevel = sea && boxOf(sea).max.y;
    return seaLevel === undefined ? sides : sides.add(walls(borders, (height) => Math.max(height, seaLevel), 0x2a7fa6));
}

function shadowUnder(level: Level): Object3D {
    const floor = new Mesh(new CircleGeometry(level.size * 1.5).rotateX(-Math.PI / 2), new ShadowMaterial({ opacity: 0.3, depthWrite: false }));
    level.bounds.getCenter(floor.position).setY(level.bounds.min.y);
    floor.receiveShadow = true;
    return floor;
}

export function baseOf(level: Level): Object3D | undefined {
    if (level.facts.generator === "terrain") return sidesOfLand(level);
    return level.facts.generator === "shape" ? shadowUnder(level) : undefined;
}
