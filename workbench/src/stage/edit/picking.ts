// What is under a spot of the picture. A spot is in the page's pixels, from the canvas's top left corner.
import { type Mesh, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Thing } from "../level";
import type { Editor } from "./editor";

function rayAt({ view }: Editor, spot: Vector2): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * spot.x) / view.canvas.clientWidth - 1, 1 - (2 * spot.y) / view.canvas.clientHeight), view.camera.eye);
    return caster;
}

/** The first surface that is seen there. */
export function surfaceAt(editor: Editor, spot: Vector2, meshes: Mesh[] = editor.level.meshes): { thing: Thing; point: Vector3 } | undefined {
    const { level, shading } = editor;
    const hit = rayAt(editor, spot).intersectObjects(meshes, false).find((each) => !shading.hides(level, each));
    return hit && { thing: level.ownerOf(hit), point: hit.point };
}

export function planeAt(editor: Editor, spot: Vector2, through: Vector3, normal: Vector3): Vector3 | undefined {
    return rayAt(editor, spot).ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(normal, through), new Vector3()) ?? undefined;
}

/** On the plane through that point which faces the camera. */
export function airAt(editor: Editor, spot: Vector2, through: Vector3): Vector3 | undefined {
    return planeAt(editor, spot, through, editor.view.camera.eye.getWorldDirection(new Vector3()));
}

/** On what things stand on. Beside the level, it is as high as the camera's target. */
export function groundAt(editor: Editor, spot: Vector2): Vector3 | undefined {
    const { level, view } = editor;
    const ground = level.ofKind("module", "terrain", "road").flatMap((thing) => thing.meshes);
    return surfaceAt(editor, spot, ground)?.point ?? planeAt(editor, spot, view.camera.target, new Vector3(0, 1, 0));
}

/** The id of the place that is drawn nearest to the spot, and at most `within` pixels from it. */
export function dotAt({ view }: Editor, spot: Vector2, places: Iterable<[string, Vector3]>, within: number): string | undefined {
    const { clientWidth, clientHeight } = view.canvas;
    let nearest: string | undefined;
    for (const [id, place] of places) {
        const { x, y, z } = place.clone().project(view.camera.eye);
        const distance = Math.hypot(((1 + x) / 2) * clientWidth - spot.x, ((1 - y) / 2) * clientHeight - spot.y);
        if (Math.abs(z) <= 1 && distance <= within) [nearest, within] = [id, distance];
    }
    return nearest;
}
