// The 3D view of a level, with its overlays and its editing.
import "./stage.css";
import type { Bench, Shown } from "../bench";
import { element, isTyping } from "../dom";
import type { Part, StageHosts } from "../part";
import { loadScene } from "../scene/load";
import { NoWebGlError } from "../scene/viewport";
import { problemOf } from "../service/client";
import { button } from "./edit/controls";
import { Editor } from "./edit/editor";
import { takePictureKey, takeStageKey } from "./edit/keys";
import { Panel } from "./edit/panel";
import { Toolbox } from "./edit/toolbox";
import { Level } from "./level";
import { OverlayBar } from "./overlays/bar";
import { Shading } from "./shading";
import { View } from "./view";

class Stage implements Part {
    private readonly root = element("div", { class: "stage", "aria-busy": "true" });
    private readonly shading = new Shading();
    private readonly closed = new AbortController();
    private readonly view: View;
    private readonly overlays: OverlayBar;
    private readonly editor: Editor;
    private readonly toolbox: Toolbox;
    private readonly panel: Panel;
    private loaded?: Shown;
    private isLoading = false;
    private isPanelStale = true;

    constructor(
        hosts: StageHosts,
        private readonly bench: Bench,
    ) {
        const onChange = (): void => this.refreshPanel();
        this.view = new View(this.root, (bench.shown as Shown).facts.generator, () => this.shading.seeFrom(this.view.camera.eye.position));
        this.overlays = new OverlayBar(this.view, this.shading);
        this.editor = new Editor(bench, this.view, this.shading, onChange);
        this.toolbox = new Toolbox(this.editor, () => this.overlays.showsMarkers, onChange);
        this.panel = new Panel(this.editor, this.toolbox);
        Object.assign(this.view.canvas, { tabIndex: 0, role: "application", ariaLabel: "Level in 3D" });
        this.root.append(element("div", { class: "stage-sight" }), this.overlays.buttons, this.overlays.legend, this.cameraButtons());
        hosts.view.append(this.root);
        hosts.tools.append(this.panel.root);
        this.listen(this.closed.signal);
        void this.load();
    }

    dispose(): void {
        this.closed.abort();
        this.view.dispose();
        this.shading.dispose();
        this.root.remove();
        this.panel.root.remove();
    }

    private cameraButtons(): HTMLElement {
        const { view } = this;
        return element(
            "div",
            { class: "stage-camera", role: "group", "aria-label": "Camera" },
            button("See all", () => view.level && view.camera.showLevel(view.level), { title: "Key: Home" }),
            button("Top", () => view.level && view.camera.showFromAbove(view.level), { title: "Key: T" }),
        );
    }

    private listen(signal: AbortSignal): void {
        const { bench, panel } = this;
        signal.addEventListener("abort", bench.on("shown", () => void this.load()));
        signal.addEventListener("abort", bench.on("status", () => this.settle(bench.isBusy)));
        for (const part of [this.root, panel.root]) part.addEventListener("keydown", (event) => this.onKey(event));
        panel.root.addEventListener("pointerdown", ({ target }) => (panel.isHeld = !(target instanceof HTMLSelectElement)));
        // It waits for the click that follows.
        for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(() => this.release()), { signal });
    }

    private release(): void {
        this.panel.isHeld = false;
        if (!this.closed.signal.aborted) this.settle(false);
    }

    private onKey(event: KeyboardEvent): void {
        if (!this.view.level || event.ctrlKey || event.metaKey || isTyping(event)) return;
        const isTaken = event.target === this.view.canvas && takePictureKey(event, this.editor, this.toolbox);
        if (isTaken || takeStageKey(event, this.editor, this.toolbox)) event.preventDefault();
    }

    /** Levels that come faster than they can be read are skipped. */
    private async load(): Promise<void> {
        if (this.isLoading) return;
        this.isLoading = true;
        while (this.loaded !== this.bench.shown && !this.closed.signal.aborted) {
            const { glb, facts, source } = (this.loaded = this.bench.shown as Shown);
            try {
                const scene = glb && (await loadScene(glb));
                if (scene && !this.closed.signal.aborted) this.show(new Level(scene, facts), Boolean(source.steps?.length));
            } catch (error) {
                this.bench.report(problemOf(error));
            }
        }
        this.isLoading = false;
        if (!this.closed.signal.aborted) this.settle(true);
    }

    private show(level: Level, isEdited: boolean): void {
        const { view } = this;
        const before = view.level;
        this.shading.dress(level);
        view.show(level);
        if (!before || (before.facts.seed !== level.facts.seed && !view.camera.isMoved)) view.camera.showLevel(level);
        else if (!isEdited) view.camera.keepInSight(level);
        this.overlays.refresh();
        this.editor.follow(before);
        this.toolbox.refresh();
    }

    private get isWaiting(): boolean {
        return this.bench.isBusy || this.isLoading;
    }

    /** For a change of the selection or the tool, which is shown at once. */
    private refreshPanel(): void {
        if (this.view.level && !this.isLoading) this.panel.fill();
        else this.isPanelStale = true;
    }

    /** Once all that was asked for is shown or refused, the controls and the highlight go to what the level says. */
    private settle(hasChanged: boolean): void {
        this.isPanelStale ||= hasChanged;
        this.root.ariaBusy = String(this.isWaiting);
        if (!this.isPanelStale || !this.view.level || this.isWaiting || this.panel.isHeld || this.toolbox.isDragging) return;
        this.isPanelStale = false;
        this.editor.rest();
        this.panel.fill();
    }
}

export function mountStage(hosts: StageHosts, bench: Bench): Part {
    try {
        return new Stage(hosts, bench);
    } catch (error) {
        if (!(error instanceof NoWebGlError)) throw error;
        const notice = element("p", { class: "stage-notice", role: "alert" }, error.message);
        hosts.view.append(notice);
        return { dispose: () => notice.remove() };
    }
}
