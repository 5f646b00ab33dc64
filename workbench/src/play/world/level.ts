// All that the games know of a level: what its glTF holds, and the options that it was made with.
import { type Group, Mesh, type Object3D, Quaternion, Vector3 } from "three";
import { valueAt } from "../../json";
import { loadScene, thingsOfKind } from "../../scene/load";
import type { JsonObject, Point } from "../../service/types";
import { Navmesh } from "./navmesh";
import { Route, type Spot } from "./route";
import { Solid, trianglesOf } from "./solid";

/** Metres. A level that is made for an agent of another height is scaled to suit. */
export const PLAYER_HEIGHT = 1.8;
export const UP: Readonly<Vector3> = new Vector3(0, 1, 0);

export interface Marker extends Spot {
    type: string;
    /** What a key and its gate share. */
    name: string;
    /** Of a gate. */
    width: number;
    height: number;
}

export interface Level {
    root: Group;
    hash: string;
    options: JsonObject;
    solid: Solid;
    markers: Marker[];
    route?: Route;
    navmesh?: Navmesh;
    hasSurfaceGravity: boolean;
    /** Minus infinity if there is no sea. */
    seaLevel: number;
}

interface ExportedRoute {
    closed: boolean;
    waypoints: Record<keyof Spot, Point>[];
}

function meshesIn(node: Object3D): Mesh[] {
    const meshes: Mesh[] = [];
    node.traverse((each) => each instanceof Mesh && meshes.push(each));
    return meshes;
}

function isSea(node: Object3D): boolean {
    return node.userData.properties?.type === "sea";
}

/** A piece's collider; or, for land and a formation's objects that have none, what is seen of it. */
function solidPartOf(piece: Object3D): Mesh[] {
    const collider = piece.children.find((child) => child.userData.kind === "collider");
    if (collider) return meshesIn(collider);
    return ["terrain", "object"].includes(piece.userData.kind) && !isSea(piece) ? meshesIn(piece) : [];
}

function readMarker(node: Object3D, scale: number): Marker {
    const { type = "", name = "", width = 0, height = 0 } = node.userData.properties ?? {};
    const turn = node.getWorldQuaternion(new Quaternion());
    const [forward, up] = [new Vector3(0, 0, -1), UP.clone()].map((axis) => axis.applyQuaternion(turn));
    return { position: node.getWorldPosition(new Vector3()), forward, up, type, name, width: width * scale, height: height * scale };
}

function readRoute(route: ExportedRoute | undefined, scale: number): Route | undefined {
    if (!route?.waypoints.length) return undefined;
    const spots = route.waypoints.map(({ position, forward, up }) => ({
        position: new Vector3(...position).multiplyScalar(scale),
        forward: new Vector3(...forward),
        up: new Vector3(...up),
    }));
    return new Route(spots, route.closed);
}

export async function readLevel(glb: ArrayBuffer, options: JsonObject): Promise<Level> {
    const scene = await loadScene(glb);
    const { root } = scene;
    const scale = PLAYER_HEIGHT / Number(valueAt(options, ["navmesh", "height"]) ?? PLAYER_HEIGHT);
    root.scale.setScalar(scale);
    root.updateMatrixWorld(true);
    const things = [...scene.things.values()];
    const walkable = thingsOfKind(scene, "navmesh").flatMap(meshesIn);
    return {
        root,
        hash: root.userData.hash,
        options,
        solid: new Solid(things.flatMap(solidPartOf)),
        markers: thingsOfKind(scene, "marker").map((node) => readMarker(node, scale)),
        route: readRoute(root.userData.routes?.[0], scale),
        navmesh: walkable.length ? new Navmesh(trianglesOf(walkable)) : undefined,
        hasSurfaceGravity: options.gravity === "surface",
        seaLevel: things.find(isSea)?.position.y ?? -Infinity,
    };
}

/** The spot on the floor under another, if there is floor within `reach` metres. */
export function onFloor(level: Level, spot: Spot, reach: number = 2): Spot | undefined {
    const up = level.hasSurfaceGravity ? spot.up : UP.clone();
    const hit = level.solid.cast(spot.position.clone().add(up), up.clone().negate(), 1 + reach);
    return hit && hit.normal.dot(up) > 0.6 ? { position: hit.point, forward: spot.forward, up } : undefined;
}
