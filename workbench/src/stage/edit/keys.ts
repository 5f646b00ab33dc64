// The stage's keys.
import { Vector3 } from "three";
import { ARROWS } from "../camera";
import type { Editor } from "./editor";
import { isRegion, latticeOf, selectionOf } from "./selection";
import type { Toolbox } from "./toolbox";
import { verbsFor } from "./verbs";

/** A share of the camera's distance. */
const NUDGE = 0.015;

export const KEY_HELP = [
    ["Drag, or arrows", "Orbit; with a tool, Alt and drag"],
    ["Right drag, or Shift arrows", "Pan"],
    ["Wheel, or + −", "Zoom"],
    ["Page Up, Page Down", "Rise and sink"],
    ["Home, T, F", "See all, from the top, the selection"],
    ["1 to 5", "Take a tool"],
    ["Enter", "Click in the middle"],
    ["N, Shift N", "Select the next, the previous"],
    ["R, K, Delete", "Reroll, pin, remove"],
    ["Alt arrows", "Move the selection; Alt Page Up and Down lift it"],
    ["Esc", "Give up a drag, or select nothing"],
];

/** Steps through the points if one is selected, and otherwise through the things that can be edited. */
function selectNext(editor: Editor, by: 1 | -1): void {
    const { level, selection } = editor;
    const things = [...level.things.values()].filter((thing) => verbsFor(level.facts, thing).length > 0);
    const ids = selection?.kind === "point" || things.length === 0 ? [...latticeOf(level.facts).keys()] : things.map(({ id }) => id);
    const now = selection && !isRegion(selection) ? ids.indexOf(selection.id) : -1;
    const next = ids.at(now < 0 ? Math.min(by, 0) : (now + by) % ids.length);
    if (!next) return;
    editor.select(selectionOf(next, level));
    editor.lookAtSelection();
}

function nudge(editor: Editor, key: string): boolean {
    const { camera } = editor.view;
    const arrow = ARROWS[key];
    const rise = { PageUp: 1, PageDown: -1 }[key];
    const direction = arrow ? camera.onGround(...arrow) : rise && new Vector3(0, rise, 0);
    if (!direction || !editor.can("move")) return false;
    editor.nudge(direction.multiplyScalar(camera.distance * NUDGE));
    return true;
}

/** The keys of the picture alone, which mean something else on a button or a slider. Is true if it took the key. */
export function takePictureKey(event: KeyboardEvent, editor: Editor, toolbox: Toolbox): boolean {
    const { camera } = editor.view;
    if (event.altKey) return nudge(editor, event.key);
    if (event.key === "Enter") toolbox.tool?.click(toolbox.middle, true);
    else if (event.key === "Home") camera.showLevel(editor.level);
    else if (camera.takeKey(event)) toolbox.tool?.hover?.(toolbox.middle);
    else return false;
    return true;
}

/** The keys of the picture, its buttons and the panel. Is true if it took the key. */
export function takeStageKey(event: KeyboardEvent, editor: Editor, toolbox: Toolbox): boolean {
    const isShape = editor.level.facts.generator === "shape";
    const tool = toolbox.tools[Number(event.key) - 1];
    const actions: Record<string, (() => unknown) | undefined> = {
        r: () => (isShape ? editor.bench.edit(["reroll shape"]) : editor.reroll()),
        k: () => editor.pin(),
        delete: () => editor.remove(),
        backspace: () => editor.remove(),
        f: () => editor.lookAtSelection(),
        t: () => editor.view.camera.showFromAbove(editor.level),
        n: () => isShape || selectNext(editor, event.shiftKey ? -1 : 1),
        escape() {
            if (toolbox.cancel()) return;
            toolbox.take(editor.selection ? toolbox.tool : toolbox.tools[0]);
            editor.select();
        },
    };
    const action = event.altKey ? undefined : tool ? () => toolbox.take(tool) : actions[event.key.toLowerCase()];
    action?.();
    return Boolean(action);
}
