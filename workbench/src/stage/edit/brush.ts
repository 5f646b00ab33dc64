// The tool that paints how thickly a terrain's things are scattered.
import type { Vector2, Vector3 } from "three";
import { COLORS, joined, lines } from "../drawing";
import { button, choice, slider } from "./controls";
import type { Editor } from "./editor";
import { groundAt } from "./picking";
import { extendStroke, type Stroke, strokesOf } from "./strokes";
import type { Drag, Tool } from "./tool";
import { namesIn } from "./verbs";

export class Brush implements Tool {
    readonly label = "Paint";
    readonly hint = "Drag to paint how thickly it grows; weight 0 clears. Its height and slope rules still hold.";

    private entry = 0;
    private weight = 1;
    private radius?: number;
    /** Strokes wait for one another, as each is added to the list that the last one left. */
    private painting: Promise<unknown> = Promise.resolve();

    constructor(private readonly editor: Editor) {}

    applies(): boolean {
        return this.names().length > 0;
    }

    click(spot: Vector2): void {
        this.press(spot).end();
    }

    press(from: Vector2): Drag {
        const { editor } = this;
        const stroke: Stroke = { points: [], radius: this.brushRadius(), weight: this.weight };
        const trail: Vector3[] = [];
        const move = (spot: Vector2): void => {
            const place = this.hover(spot);
            if (place && extendStroke(stroke, place.x, place.z)) trail.push(place);
            editor.view.setLayer("stroke", lines(joined(trail), COLORS.accent, 4));
        };
        const cancel = (): void => editor.view.setLayer("stroke");
        const end = (): void => {
            cancel();
            if (trail.length) this.paint((strokes) => [...strokes, stroke]);
        };
        move(from);
        return { move, end, cancel };
    }

    hover(spot?: Vector2): Vector3 | undefined {
        const place = spot && groundAt(this.editor, spot);
        this.editor.shading.showBrush(place, this.brushRadius());
        this.editor.view.redraw();
        return place;
    }

    show(): void {
        if (this.entry >= this.names().length) this.entry = 0;
    }

    hide(): void {
        this.hover();
    }

    controls(): HTMLElement[] {
        const step = 10 ** Math.floor(Math.log10(this.width() / 500));
        return [
            choice("Scatter", this.names(), this.entry, (index) => (this.entry = index)),
            slider("Radius", this.brushRadius(), [step, Math.ceil(this.width() / 5), step], (radius) => (this.radius = radius)),
            slider("Weight", this.weight, [0, 1, 0.05], (weight) => (this.weight = weight)),
            button("Clear its strokes", () => strokesOf(this.editor.level.facts, this.entry).length > 0 && this.paint(() => [])),
        ];
    }

    private names(): string[] {
        return namesIn(this.editor.level.facts, "scatter");
    }

    private width(): number {
        return this.editor.level.facts.ground?.size[0] ?? 1;
    }

    private brushRadius(): number {
        return this.radius ?? Number((this.width() / 25).toPrecision(1));
    }

    private paint(change: (strokes: Stroke[]) => Stroke[]): void {
        const { entry, editor } = this;
        const { bench } = editor;
        this.painting = this.painting.then(() => bench.setOption(`scatter.${entry}.strokes`, change(strokesOf((bench.shown ?? editor.level).facts, entry))));
    }
}
