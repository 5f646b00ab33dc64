// The buttons of a cavern's overlays, and the legend of those that are on.
import type { Bench } from "../bench";
import { element } from "../dom";
import { problemOf } from "../service/client";
import { button } from "../stage/edit/controls";
import type { Editor } from "./editor";
import { COLORS, type Easel, paintPins, paintReach, paintRooms, paintSolution, SOLUTION_COLORS } from "./marks";

type Key = [background: string, text: string];

interface Overlay {
    label: string;
    title: string;
    isOn: boolean;
    applies?(): boolean;
    legend(): Key[];
    paint(easel: Easel): void;
}

export class Overlays {
    readonly buttons = element("div", { class: "stage-overlays", role: "group", "aria-label": "Overlays" });
    readonly legend = element("div", { class: "stage-legend" });

    private readonly channel = `reach ${Math.random()}`;
    private reach: { of?: object; rows?: string[] } = {};
    private listed = "";
    private readonly all: Overlay[] = [
        {
            label: "Reachable",
            title: "Where the player can be",
            isOn: false,
            legend: () => (this.reachRows() ? [[COLORS.sure, "anyone reaches"], [COLORS.maybe, "some may"], ...this.gravityKey()] : []),
            paint: (easel) => this.reachRows() && paintReach(easel, this.reachRows() as string[]),
        },
        { label: "Rooms", title: "Each room with its id", isOn: false, legend: () => [], paint: paintRooms },
        {
            label: "Solution",
            title: "A way that wins",
            isOn: false,
            legend: () => (this.editor.sketch.marks.size ? [] : [[`linear-gradient(to right, ${SOLUTION_COLORS.join()})`, "start to goal"]]),
            paint: (easel) => this.editor.sketch.marks.size || paintSolution(easel),
        },
        {
            label: "Pins",
            title: "The tiles that rerolls keep",
            isOn: true,
            applies: () => this.editor.pins.length > 0,
            legend: () => [[COLORS.pin, "pinned"]],
            paint: (easel) => paintPins(easel, this.editor.pins),
        },
    ];

    constructor(
        private readonly bench: Bench,
        private readonly editor: Editor,
    ) {
        for (const overlay of this.all) {
            const toggle = (): void => {
                made.ariaPressed = String((overlay.isOn = !overlay.isOn));
                editor.onChange();
            };
            const made = button(overlay.label, toggle, { title: overlay.title, "aria-pressed": String(overlay.isOn) });
            this.buttons.append(made);
        }
    }

    paint(easel: Easel): void {
        const offered = this.all.map((overlay) => overlay.applies?.() ?? true);
        offered.forEach((isOffered, index) => this.buttons.children[index].toggleAttribute("hidden", !isOffered));
        const shown = this.all.filter(({ isOn }, index) => isOn && offered[index]);
        for (const overlay of shown) overlay.paint(easel);
        const { objection } = this.editor.sketch;
        const traps: Key[] = objection?.traps?.length ? [[COLORS.trap, "stuck here"]] : [];
        if (objection?.trap_moves) traps.push([COLORS.way, "the way there"]);
        const keys = [...shown.flatMap((overlay) => overlay.legend()), ...traps];
        this.legend.hidden = keys.length === 0;
        if (this.listed === (this.listed = keys.join())) return;
        const swatch = (background: string) => background && element("i", { class: background.includes("(") && "scale" });
        const items = keys.map(([background, text]) => {
            const item = element("li", {}, swatch(background), text);
            item.querySelector("i")?.style.setProperty("background", background);
            return item;
        });
        this.legend.replaceChildren(element("ul", { "aria-label": "Legend" }, ...items));
    }

    private gravityKey(): Key[] {
        return this.editor.map.movement === "flip" ? [["", "▴▾ gravity"]] : [];
    }

    /** Undefined until the service has played the map. */
    private reachRows(): string[] | undefined {
        const { bench, editor } = this;
        if (editor.sketch.marks.size) return editor.sketch.objection?.reach;
        if (this.reach.of === bench.shown) return this.reach.rows;
        const asked: Overlays["reach"] = (this.reach = { of: bench.shown });
        bench.client.check({ ...bench.shown?.source, channel: this.channel }).then(
            (report) => {
                asked.rows = report.reach;
                editor.onChange();
            },
            (error) => asked === this.reach && bench.report(problemOf(error)),
        );
        return undefined;
    }
}
