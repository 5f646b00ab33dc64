// Turns an exported .glb into three.js objects, found by the ids and kinds in its extras.
import { type Group, type Material, Mesh, type Object3D, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export interface LevelScene {
    /** Its userData has the level's `routes`. Colliders and navmeshes are in it, but not visible. */
    root: Group;
    /** The nodes with an id. The userData of each is its extras, as docs/output.md lists them. */
    things: Map<string, Object3D>;
}

export async function loadScene(glb: ArrayBuffer): Promise<LevelScene> {
    const root = (await new GLTFLoader().parseAsync(glb, "")).scene;
    const things = new Map<string, Object3D>();
    root.traverse((node) => {
        if (typeof node.userData.id === "string") things.set(node.userData.id, node);
        if (node.userData.kind === "collider" || node.userData.kind === "navmesh") node.visible = false;
        node.castShadow = node.receiveShadow = true;
    });
    root.updateMatrixWorld(true);
    return { root, things };
}

export function thingsOfKind(scene: LevelScene, kind: string): Object3D[] {
    return [...scene.things.values()].filter((node) => node.userData.kind === kind);
}

/** Frees what the objects hold on the graphics card. */
export function disposeObjects(root: Object3D): void {
    root.traverse((node) => {
        const { geometry, material } = node as Partial<Mesh>;
        geometry?.dispose();
        for (const each of [material ?? []].flat() as Material[]) {
            for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
            each.dispose();
        }
        if (node instanceof Mesh && "dispose" in node) (node.dispose as () => void).call(node);
    });
}
