// Holds the tool in hand, and gives it the pointer before the camera gets it.
import { Vector2 } from "three";
import { Brush } from "./brush";
import type { Editor } from "./editor";
import type { Drag, Tool } from "./tool";
import { addTool, pointTool, regionTool, selectTool } from "./tools";

/** Pixels that the pointer may stray in a click. */
const SLACK = 4;

interface Press {
    from: Vector2;
    drag?: Drag;
    hasMoved: boolean;
}

export class Toolbox {
    tool?: Tool;

    private readonly all: Tool[];
    private press?: Press;

    constructor(
        private readonly editor: Editor,
        showsMarkers: () => boolean,
        private readonly onChange: () => void,
    ) {
        this.all = [selectTool(editor, showsMarkers), regionTool(editor), pointTool(editor), new Brush(editor), addTool(editor)];
        const { canvas } = editor.view;
        canvas.addEventListener("pointerdown", (event) => this.onDown(event), { capture: true });
        canvas.addEventListener("pointermove", (event) => this.onMove(event));
        canvas.addEventListener("pointerup", () => this.onUp());
        canvas.addEventListener("pointercancel", () => this.cancel());
        canvas.addEventListener("pointerleave", () => this.tool?.hover?.());
    }

    get tools(): Tool[] {
        return this.all.filter((tool) => tool.applies());
    }

    get isDragging(): boolean {
        return Boolean(this.press?.drag);
    }

    /** The middle of the picture, which is where the keyboard points. */
    get middle(): Vector2 {
        const { clientWidth, clientHeight } = this.editor.view.canvas;
        return new Vector2(clientWidth / 2, clientHeight / 2);
    }

    take(tool?: Tool): void {
        this.cancel();
        this.tool?.hide?.();
        this.tool = tool;
        tool?.show?.();
        this.editor.view.canvas.style.cursor = tool === this.tools[0] ? "" : "crosshair";
        this.onChange();
    }

    /** For a new level. */
    refresh(): void {
        if (this.tool?.applies()) this.tool.show?.();
        else this.take(this.tools[0]);
    }

    /** Is true if there was a drag to give up. */
    cancel(): boolean {
        const drag = this.press?.drag;
        this.press = undefined;
        drag?.cancel();
        return Boolean(drag);
    }

    private spotOf({ clientX, clientY }: PointerEvent): Vector2 {
        const { left, top } = this.editor.view.canvas.getBoundingClientRect();
        return new Vector2(clientX - left, clientY - top);
    }

    private onDown(event: PointerEvent): void {
        if (event.button !== 0 || !event.isPrimary) return void this.cancel();
        const from = this.spotOf(event);
        this.press = { from, drag: event.altKey ? undefined : this.tool?.press?.(from), hasMoved: false };
        if (!this.press.drag) return;
        event.stopImmediatePropagation();
        this.editor.view.canvas.setPointerCapture(event.pointerId);
    }

    private onMove(event: PointerEvent): void {
        const { press } = this;
        const spot = this.spotOf(event);
        if (!press) return this.tool?.hover?.(event.buttons ? undefined : spot);
        press.hasMoved ||= spot.distanceTo(press.from) > SLACK;
        if (press.hasMoved) press.drag?.move(spot, event.shiftKey);
    }

    private onUp(): void {
        const { press } = this;
        this.press = undefined;
        if (!press) return;
        if (press.hasMoved) press.drag?.end();
        else this.tool?.click(press.from, false);
        this.onChange();
    }
}
