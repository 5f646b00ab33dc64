// The buttons of the overlays that apply to the level, and the legend of those that are on.
import { element } from "../../dom";
import type { Shading } from "../shading";
import type { View } from "../view";
import type { Drawn, Easel, Key, Overlay } from "./overlay";
import { failures, markers, pins } from "./places";
import { skeletons, sockets } from "./rigs";
import { colliders, heights, navmesh, nearCutaway, roofCutaway, wireframe } from "./surfaces";
import { lanes, mainPath } from "./ways";

interface Entry {
    overlay: Overlay;
    button: HTMLButtonElement;
    /** It is decided when the overlay first applies. */
    isOn?: boolean;
    drawn?: Drawn;
}

function keyElement([colors, text]: Key): HTMLElement {
    const swatch = element("i", { class: Array.isArray(colors) && "scale" });
    swatch.style.background = Array.isArray(colors) ? `linear-gradient(to right, ${colors.join()})` : colors;
    return element("li", {}, swatch, text);
}

export class OverlayBar {
    readonly buttons = element("div", { class: "stage-overlays", role: "group", "aria-label": "Overlays" });
    readonly legend: HTMLElement;

    private readonly keys = element("ul", { "aria-label": "Legend" });
    private readonly controls = element("div");
    private readonly entries: Entry[];
    private readonly easel: Easel;

    constructor(
        private readonly view: View,
        shading: Shading,
    ) {
        this.easel = { shading, relight: () => view.relight() };
        const overlays = [heights, roofCutaway(), nearCutaway, wireframe, skeletons, sockets, colliders, navmesh, mainPath, lanes, failures, markers, pins];
        this.entries = overlays.map((overlay) => {
            const button = element("button", { type: "button", title: overlay.about, hidden: true, onclick: () => this.toggle(entry) }, overlay.label);
            const entry = { overlay, button };
            return entry;
        });
        this.buttons.append(...this.entries.map(({ button }) => button));
        this.legend = element("div", { class: "stage-legend", hidden: true }, this.keys, this.controls);
    }

    get showsMarkers(): boolean {
        return this.entries.some(({ overlay, drawn }) => overlay === markers && drawn);
    }

    /** For a new level. */
    refresh(): void {
        for (const entry of this.entries) this.draw(entry);
        this.fillLegend();
    }

    private toggle(entry: Entry): void {
        entry.isOn = !entry.isOn;
        this.draw(entry);
        this.fillLegend();
        this.view.redraw();
    }

    private draw(entry: Entry): void {
        const { level } = this.view;
        const { overlay, button } = entry;
        const applies = level !== undefined && overlay.applies(level);
        if (applies) entry.isOn ??= overlay.isOnAtFirst?.(level) ?? false;
        entry.drawn = applies && entry.isOn ? overlay.draw(level, this.easel) : undefined;
        if (applies && !entry.isOn) overlay.erase?.(level, this.easel);
        this.view.setLayer(overlay.about, entry.drawn?.object);
        button.hidden = !applies;
        button.ariaPressed = String(Boolean(entry.isOn));
    }

    private fillLegend(): void {
        const keys = this.entries.flatMap(({ drawn }) => drawn?.legend ?? []);
        const controls = this.entries.flatMap(({ drawn }) => drawn?.control ?? []);
        this.keys.replaceChildren(...keys.map(keyElement));
        // A control that is put back loses the focus.
        for (const old of [...this.controls.children]) if (!controls.includes(old as HTMLElement)) old.remove();
        this.controls.append(...controls.filter((control) => !control.parentNode));
        this.legend.hidden = keys.length + controls.length === 0;
    }
}
