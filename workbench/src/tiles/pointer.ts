// The mouse and the finger on the cavern's picture.
import type { Camera } from "./camera";
import type { Editor } from "./editor";
import { boxOf, holds, lineBetween, type Spot } from "./grid";

/** Pixels that a click may wander. */
const SLIP = 4;

interface Drag {
    move(tile: Spot, by: Spot): void;
    end?(): void;
}

function pixelOf(event: MouseEvent): Spot {
    return { x: event.offsetX, y: event.offsetY };
}

/** A drag that is a click of the tool unless it goes somewhere. */
function clickOr(editor: Editor, tile: Spot, drag: Drag): Drag {
    const owed = { x: 0, y: 0 };
    let hasLeft = false;
    return {
        move(to, by) {
            if (hasLeft) return drag.move(to, by);
            Object.assign(owed, { x: owed.x + by.x, y: owed.y + by.y });
            hasLeft = Math.hypot(owed.x, owed.y) > SLIP;
            if (hasLeft) drag.move(to, owed);
        },
        end: () => (hasLeft ? drag.end?.() : editor.click(tile)),
    };
}

function dragFrom(event: PointerEvent, editor: Editor, camera: Camera): Drag {
    let last = camera.tileAt(pixelOf(event));
    const [first, ink, thing] = [last, editor.inkAt(last), editor.thingAt(last)];
    const pan: Drag = { move: (_, by) => camera.pan(by.x, by.y) };
    if (event.button !== 0 || event.altKey) return pan;
    if (event.shiftKey) return { move: (tile) => editor.selectRegion(first, tile) };
    if (ink && holds(boxOf(editor.map), first)) {
        editor.sketch.draw([first], ink);
        return { move: (tile) => editor.sketch.draw(lineBetween(last, (last = tile)), ink), end: () => void editor.sketch.endStroke() };
    }
    if (!thing || editor.tool !== "select") return clickOr(editor, first, pan);
    return clickOr(editor, first, {
        move: (tile) => editor.change({ selection: thing, destination: editor.nearestTile(tile) }),
        end() {
            editor.moveTo(editor.destination);
            editor.change({ destination: undefined });
        },
    });
}

export function listenToPointer(canvas: HTMLCanvasElement, editor: Editor, camera: Camera): void {
    let held: { drag: Drag; id: number; at: Spot } | undefined;
    canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        held ??= { drag: dragFrom(event, editor, camera), id: event.pointerId, at: pixelOf(event) };
    });
    canvas.addEventListener("pointermove", (event) => {
        const pixel = pixelOf(event);
        if (held?.id === event.pointerId) {
            held.drag.move(camera.tileAt(pixel), { x: pixel.x - held.at.x, y: pixel.y - held.at.y });
            held.at = pixel;
        }
        const tile = camera.tileAt(pixel);
        editor.change({ cursor: holds(boxOf(editor.map), tile) ? tile : undefined });
    });
    for (const ending of ["pointerup", "pointercancel"] as const)
        canvas.addEventListener(ending, (event) => {
            if (held?.id !== event.pointerId) return;
            held.drag.end?.();
            held = undefined;
        });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 40 * event.deltaY;
        camera.zoom(Math.exp(-pixels / 500), camera.toMap(pixelOf(event)));
        editor.onChange();
    }, { passive: false });
}
