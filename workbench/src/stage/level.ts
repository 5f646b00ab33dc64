// A level's scene as things that can be found by id or by a ray, whether or not they are drawn as instances.
import { Box3, InstancedMesh, type Intersection, Matrix4, Mesh, type Object3D, Vector3 } from "three";
import type { LevelScene } from "../scene/load";
import type { Facts, Point } from "../service/types";

export type Properties = Record<string, string | number>;

/** In its piece's space. */
export interface Frame {
    name: string;
    translation: Point;
    rotation: [number, number, number, number];
}

/** A node's extras, as docs/output.md lists them. */
export interface Extras {
    id: string;
    kind: string;
    piece?: string;
    properties?: Properties;
    dials?: Record<string, number>;
    sockets?: (Frame & { type: string; to?: string })[];
    bones?: (Frame & { parent: number })[];
    instance_ids?: string[];
    instance_properties?: Properties[];
}

export interface Thing extends Extras {
    /** From its space, which is that of its meshes, to the world. */
    matrix: Matrix4;
    meshes: Mesh[];
}

export interface Route {
    name: string;
    closed: boolean;
    waypoints: { position: Point; up: Point; in: string }[];
}

export function nameOf(thing: Extras): string {
    return thing.piece ?? String(thing.properties?.type ?? thing.kind);
}

export function positionOf(thing: Thing): Vector3 {
    return new Vector3().setFromMatrixPosition(thing.matrix);
}

/** In the thing's own space. A marker is given about a player's size. */
export function ownBoxOf(thing: Thing): Box3 {
    const box = new Box3();
    for (const { geometry } of thing.meshes) {
        if (!geometry.boundingBox) geometry.computeBoundingBox();
        box.union(geometry.boundingBox as Box3);
    }
    return box.isEmpty() ? new Box3(new Vector3(-0.5, 0, -0.5), new Vector3(0.5, 1.8, 0.5)) : box;
}

export function boxOf(thing: Thing): Box3 {
    return ownBoxOf(thing).applyMatrix4(thing.matrix);
}

function thingsOfNode(node: Object3D): Thing[] {
    const { instance_ids: ids, instance_properties: properties, ...extras } = node.userData as Extras;
    const meshes = [node, ...node.children.filter((child) => !child.userData.kind)].filter((part) => part instanceof Mesh);
    const [first] = meshes;
    if (!(first instanceof InstancedMesh)) return [{ ...extras, matrix: node.matrixWorld, meshes }];
    return Array.from({ length: first.count }, (_, index) => {
        const matrix = new Matrix4().fromArray(first.instanceMatrix.array, 16 * index).premultiply(first.matrixWorld);
        return { ...extras, id: ids?.[index] ?? extras.id, properties: properties?.[index], matrix, meshes };
    });
}

export class Level {
    readonly root: Object3D;
    readonly routes: Route[];
    /** All but colliders and navmeshes. */
    readonly things = new Map<string, Thing>();
    readonly bounds = new Box3();

    private readonly owners = new Map<Object3D, Thing[]>();
    private readonly unseen: Object3D[] = [];

    constructor(
        scene: LevelScene,
        readonly facts: Facts,
    ) {
        this.root = scene.root;
        this.routes = (scene.root.userData.routes as Route[] | undefined) ?? [];
        for (const node of scene.things.values()) {
            if (node.visible) this.add(thingsOfNode(node));
            else this.unseen.push(node);
        }
        if (this.bounds.isEmpty()) this.bounds.expandByPoint(new Vector3()).expandByScalar(5);
    }

    /** Those that are drawn. */
    get meshes(): Mesh[] {
        return [...this.owners.keys()] as Mesh[];
    }

    /** The length of the diagonal. */
    get size(): number {
        return this.bounds.getSize(new Vector3()).length();
    }

    ofKind(...kinds: string[]): Thing[] {
        return [...this.things.values()].filter((thing) => kinds.includes(thing.kind));
    }

    unseenNodes(kind: "collider" | "navmesh"): Object3D[] {
        return this.unseen.filter((node) => node.userData.kind === kind);
    }

    ownerOf(hit: Intersection): Thing {
        return (this.owners.get(hit.object) as Thing[])[hit.instanceId ?? 0];
    }

    private add(things: Thing[]): void {
        for (const mesh of things[0]?.meshes ?? []) this.owners.set(mesh, things);
        for (const thing of things) {
            this.things.set(thing.id, thing);
            this.bounds.union(boxOf(thing));
        }
    }
}
