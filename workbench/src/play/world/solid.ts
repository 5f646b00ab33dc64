// What a level has to stand on and bump into. Each neighbourhood gets its box tree when a player first comes near.
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, InstancedMesh, type Line3, Matrix4, type Mesh, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";

/** Metres along the side of a neighbourhood. */
const CELL = 64;

export interface Hit {
    point: Vector3;
    /** On the side that the ray came from. */
    normal: Vector3;
    distance: number;
}

interface Placed {
    geometry: BufferGeometry;
    matrix: Matrix4;
}

interface Neighbourhood {
    box: Box3;
    members: Placed[];
    tree?: MeshBVH;
}

function* placements(mesh: Mesh): Generator<Placed> {
    if (!(mesh instanceof InstancedMesh)) return yield { geometry: mesh.geometry, matrix: mesh.matrixWorld };
    for (let index = 0; index < mesh.count; index++) {
        const matrix = new Matrix4();
        mesh.getMatrixAt(index, matrix);
        yield { geometry: mesh.geometry, matrix: matrix.premultiply(mesh.matrixWorld) };
    }
}

/** Nine numbers a triangle, in the world. */
function cornersOf(members: Placed[]): BufferAttribute {
    const countOf = ({ geometry }: Placed): number => (geometry.index ?? geometry.attributes.position).count;
    const corners = new Float32Array(3 * members.reduce((sum, member) => sum + countOf(member), 0));
    const point = new Vector3();
    let filled = 0;
    for (const member of members) {
        const { index, attributes } = member.geometry;
        for (let corner = 0, count = countOf(member); corner < count; corner++) {
            point.fromBufferAttribute(attributes.position, index ? index.getX(corner) : corner);
            point.applyMatrix4(member.matrix).toArray(corners, 3 * filled++);
        }
    }
    return new BufferAttribute(corners, 3);
}

/** Three corners a triangle, in the world. */
export function trianglesOf(meshes: Mesh[]): BufferAttribute {
    return cornersOf(meshes.flatMap((mesh) => [...placements(mesh)]));
}

export class Solid {
    readonly bounds = new Box3();
    private readonly neighbourhoods: Neighbourhood[];

    constructor(meshes: Mesh[]) {
        const cells = new Map<string, Neighbourhood>();
        for (const mesh of meshes) {
            if (!mesh.geometry.boundingBox) mesh.geometry.computeBoundingBox();
            for (const placed of placements(mesh)) {
                const box = new Box3().copy(mesh.geometry.boundingBox as Box3).applyMatrix4(placed.matrix);
                const key = box.getCenter(new Vector3()).divideScalar(CELL).floor().toArray().join();
                const cell = cells.get(key) ?? { box, members: [] };
                cell.box.union(box);
                cell.members.push(placed);
                cells.set(key, cell);
                this.bounds.union(box);
            }
        }
        this.neighbourhoods = [...cells.values()];
    }

    /** The first thing within `reach` metres along a unit vector. */
    cast(from: Vector3, direction: Vector3, reach: number): Hit | undefined {
        const ray = new Ray(from, direction);
        let first: Hit | undefined;
        for (const tree of this.treesIn(new Box3().setFromPoints([from, ray.at(reach, new Vector3())]))) {
            const hit = tree.raycastFirst(ray, DoubleSide, 0, first?.distance ?? reach);
            if (hit?.face) first = { point: hit.point, normal: hit.face.normal, distance: hit.distance };
        }
        if (first && first.normal.dot(direction) > 0) first.normal.negate();
        return first;
    }

    isClear(from: Vector3, to: Vector3): boolean {
        return !this.cast(from, to.clone().sub(from).normalize(), from.distanceTo(to));
    }

    /** Calls `touch` for each triangle in a capsule, with the unit vector away from it. `touch` may move the capsule. */
    overlap(axis: Line3, radius: number, touch: (away: Vector3, depth: number) => void): void {
        const box = new Box3().setFromPoints([axis.start, axis.end]).expandByScalar(radius);
        const [onTriangle, onAxis] = [new Vector3(), new Vector3()];
        for (const tree of this.treesIn(box)) {
            tree.shapecast({
                intersectsBounds: (bounds) => bounds.intersectsBox(box),
                intersectsTriangle: (triangle) => {
                    const distance = triangle.closestPointToSegment(axis, onTriangle, onAxis);
                    if (distance < radius) touch(onAxis.sub(onTriangle).normalize(), radius - distance);
                },
            });
        }
    }

    private treesIn(box: Box3): MeshBVH[] {
        return this.neighbourhoods
            .filter((each) => each.box.intersectsBox(box))
            .map((each) => (each.tree ??= new MeshBVH(new BufferGeometry().setAttribute("position", cornersOf(each.members)))));
    }
}
