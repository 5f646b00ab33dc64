// The 2D view of a cavern, with its overlays and its editing.
import "../stage/stage.css";
import "./tiles.css";
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Part, StageHosts } from "../part";
import { actionOf } from "../shell/keys";
import { button } from "../stage/edit/controls";
import { Editor } from "./editor";
import { boxOf, holds, tileAt } from "./grid";
import { Keys } from "./keys";
import { paintEditing } from "./marks";
import { Overlays } from "./overlays";
import { Panel } from "./panel";
import { listenToPointer } from "./pointer";
import { paintThings } from "./sprites";
import { Surface } from "./surface";

class TileStage implements Part {
    private readonly root = element("div", { class: "stage", "aria-busy": "true" });
    private readonly place = element("output", { class: "tiles-place", "aria-label": "Under the cursor" });
    private readonly closed = new AbortController();
    private readonly surface = new Surface(this.root, () => this.draw());
    private readonly editor: Editor;
    private readonly overlays: Overlays;
    private readonly panel: Panel;
    private frame?: number;

    constructor(hosts: StageHosts, bench: Bench) {
        const { canvas, camera } = this.surface;
        this.editor = new Editor(bench, () => this.redraw());
        this.overlays = new Overlays(bench, this.editor);
        this.panel = new Panel(this.editor, () => canvas.focus());
        this.panel.update();
        Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: "Cavern map" });
        const seeAll = button("See all", () => (camera.frame(camera.bounds), this.redraw()), { title: "Key: Home" });
        this.root.append(this.overlays.buttons, this.place, this.overlays.legend, element("div", { class: "stage-camera" }, seeAll));
        hosts.view.append(this.root);
        hosts.tools.append(this.panel.root);
        this.listen(bench, this.closed.signal);
    }

    dispose(): void {
        this.closed.abort();
        this.surface.dispose();
        this.root.remove();
        this.panel.root.remove();
    }

    private listen(bench: Bench, signal: AbortSignal): void {
        const { editor } = this;
        const { canvas, camera } = this.surface;
        const keys = new Keys(editor, camera);
        listenToPointer(canvas, editor, camera);
        for (const part of [this.root, this.panel.root])
            part.addEventListener("keydown", (event) => keys.take(event, event.target === canvas) && event.preventDefault());
        // Drawn tiles are the latest change, so they are undone before the bench's, wherever the focus is.
        function undoStroke(event: KeyboardEvent): void {
            if (!editor.sketch.objection || actionOf(event) !== "undo") return;
            event.preventDefault();
            void editor.sketch.takeBackStroke();
        }
        addEventListener("keydown", undoStroke, { signal, capture: true });
        signal.addEventListener("abort", bench.on("shown", () => bench.shown?.facts.tile_map && editor.follow(bench.shown.facts.tile_map)));
    }

    private redraw(): void {
        this.root.ariaBusy = "true";
        this.frame ??= requestAnimationFrame(() => {
            this.frame = undefined;
            if (!this.closed.signal.aborted) this.draw();
        });
    }

    private draw(): void {
        const { editor, surface } = this;
        const { map } = editor;
        const { camera } = surface;
        if (map.columns !== camera.bounds.width || map.rows !== camera.bounds.height) Object.assign(camera, { bounds: boxOf(map), isMoved: false });
        if (!camera.isMoved) camera.frame(camera.bounds);
        const easel = { pen: surface.draw(map), map, seen: camera.seen, pixel: 1 / camera.scale };
        this.overlays.paint(easel);
        paintThings(easel.pen, map, map.objects, easel.seen);
        paintEditing(easel, editor);
        surface.canvas.style.cursor = editor.tool === "select" ? "" : "crosshair";
        this.panel.update();
        this.describeCursor();
        this.root.ariaBusy = String(editor.sketch.isJudging || this.frame !== undefined);
    }

    private describeCursor(): void {
        const { cursor, map } = this.editor;
        const there = cursor ? [...map.objects, ...map.rooms].filter((each) => holds(each, cursor)).map(({ id }) => id) : [];
        const text = cursor ? [`${cursor.x},${cursor.y}`, tileAt(map, cursor.x, cursor.y), ...there].join(" · ") : "";
        if (this.place.value !== text) this.place.value = text;
    }
}

export function mountTiles(hosts: StageHosts, bench: Bench): Part {
    return new TileStage(hosts, bench);
}
