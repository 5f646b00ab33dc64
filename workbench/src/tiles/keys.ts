// The keys of the cavern's view.
import type { Camera } from "./camera";
import type { Editor, Tool } from "./editor";
import { boxBetween, type Spot, startOf } from "./grid";
import { grown, middleOf } from "./ink";

export const TOOLS: { tool: Tool; label: string; hint: string }[] = [
    { tool: "select", label: "Select", hint: "Click a room or a thing, and drag a thing to move it. Shift and drag selects a region." },
    { tool: "solid", label: "Rock", hint: "Click or drag to turn air to rock, or rock to air." },
    { tool: "lava", label: "Lava", hint: "Click or drag to pour lava into a basin, or to drain it." },
    { tool: "spikes", label: "Spikes", hint: "Click or drag to set spikes on a floor or a ceiling, or to clear them." },
    { tool: "collectible", label: "Gem", hint: "Click to add a collectible, or to take one away." },
];

export const KEY_HELP = [
    ["Drag", "Pan; with a tool, right drag"],
    ["Wheel, or + −", "Zoom"],
    ["Home, F", "See all, see the selection"],
    ["1 to 5", "Take a tool"],
    ["Arrows", "Move the cursor; with Alt, by 8"],
    ["Shift arrows", "Select a region"],
    ["Enter", "Click at the cursor"],
    ["N, Shift N", "Select the next, the previous"],
    ["R, K, Delete", "Reroll, pin, remove collectibles"],
    ["M", "Move the selected thing to the cursor"],
    ["Esc", "Discard drawn tiles, or select nothing"],
];

const ARROWS: Record<string, [number, number] | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEAP = 8;
const ZOOM = 1.4;

export class Keys {
    /** The corner of a region that stays while Shift and the arrows move the other. */
    private anchor?: Spot;

    constructor(
        private readonly editor: Editor,
        private readonly camera: Camera,
    ) {}

    /** Is true if it took the key. Arrows and Enter mean something else on a button. */
    take(event: KeyboardEvent, isOnPicture: boolean): boolean {
        const { editor } = this;
        const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
        if (event.ctrlKey || event.metaKey) return false;
        if (isOnPicture && arrow) this.moveCursor(arrow, event);
        else if (isOnPicture && (key === "enter" || key === " ")) editor.click(this.cursor);
        else {
            const action = event.altKey ? undefined : this.actionOf(key, event.shiftKey);
            if (!action) return false;
            action();
        }
        editor.onChange();
        return true;
    }

    private get cursor(): Spot {
        return this.editor.cursor ?? startOf(this.editor.map);
    }

    private moveCursor([across, down]: [number, number], { altKey, shiftKey }: KeyboardEvent): void {
        const { editor, cursor: from, anchor } = this;
        const stride = altKey ? LEAP : 1;
        const cursor = editor.nearestTile({ x: from.x + across * stride, y: from.y + down * stride });
        const goesOn = anchor && JSON.stringify(boxBetween(anchor, from)) === JSON.stringify(editor.selection);
        this.anchor = !shiftKey ? undefined : goesOn ? anchor : from;
        if (this.anchor) editor.selectRegion(this.anchor, cursor);
        editor.change({ cursor });
        this.camera.reveal(cursor);
    }

    private actionOf(key: string, isShifted: boolean): (() => void) | undefined {
        const { editor, camera } = this;
        const zoom = (factor: number) => () => camera.zoom(factor, middleOf(this.cursor));
        const actions: Record<string, () => void> = {
            ...Object.fromEntries(TOOLS.map(({ tool }, index) => [index + 1, () => editor.change({ tool })])),
            "+": zoom(ZOOM),
            "=": zoom(ZOOM),
            "-": zoom(1 / ZOOM),
            home: () => camera.frame(camera.bounds),
            f: () => editor.selection && camera.frame(grown(editor.selection, 3)),
            r: () => editor.reroll(),
            k: () => editor.togglePin(),
            m: () => editor.moveTo(editor.cursor),
            delete: () => editor.remove(),
            backspace: () => editor.remove(),
            n: () => {
                editor.selectNext(isShifted ? -1 : 1);
                camera.reveal(this.cursor);
            },
            escape: () => (editor.sketch.marks.size ? editor.sketch.discard() : editor.change(editor.selection ? { selection: undefined } : { tool: "select" })),
        };
        return actions[key];
    }
}
