// The column of tabbed panes beside the view. Each pane has its own width, which the column's edge sets.
import { element } from "../dom";

interface Tab {
    button: HTMLButtonElement;
    pane: HTMLElement;
    width: number;
}

const NARROWEST = 280;
const KEY_STEP = 40;

export class Tabs {
    private readonly list = element("div", { role: "tablist", "aria-label": "Panes", onkeydown: (event: KeyboardEvent) => this.step(event) });
    private readonly edge = element("div", { class: "edge", role: "separator", tabindex: 0, "aria-label": "Width of the pane", "aria-orientation": "vertical" });
    readonly root = element("div", { class: "side" }, this.list, this.edge);
    private readonly tabs = new Map<string, Tab>();
    private current?: Tab;

    constructor() {
        this.edge.addEventListener("pointerdown", (event) => this.edge.setPointerCapture(event.pointerId));
        this.edge.addEventListener("pointermove", (event) => this.edge.hasPointerCapture(event.pointerId) && this.resize(event.clientX));
        this.edge.addEventListener("keydown", (event) => {
            const direction = arrowDirection(event);
            if (direction) this.resize(this.root.offsetWidth + direction * KEY_STEP);
        });
    }

    /** `share` is the part of the window's width that the pane starts with. */
    add(name: string, share: number, pane: HTMLElement): void {
        const id = name.toLowerCase();
        const button = element("button", { role: "tab", id: `tab-${id}`, "aria-controls": `pane-${id}`, onclick: () => this.show(name) }, name);
        Object.assign(pane, { id: `pane-${id}`, role: "tabpanel" });
        pane.setAttribute("aria-labelledby", button.id);
        pane.classList.add("pane");
        this.tabs.set(name, { button, pane, width: Math.max(share * Math.min(innerWidth, 1800), 340) });
        this.list.append(button);
        this.edge.before(pane);
        this.select(this.current ?? (this.tabs.get(name) as Tab));
    }

    /** Gives a tab another title, or with none hides it. */
    retitle(name: string, title?: string): void {
        const tab = this.tabs.get(name);
        if (!tab) return;
        Object.assign(tab.button, { textContent: title ?? name, hidden: !title });
        if (!title && tab === this.current) this.select([...this.tabs.values()][0]);
    }

    show(name: string): void {
        const tab = this.tabs.get(name);
        if (tab) this.select(tab);
    }

    get isOnFirst(): boolean {
        return this.current === [...this.tabs.values()][0];
    }

    private select(chosen: Tab): void {
        this.current = chosen;
        for (const tab of this.tabs.values()) {
            Object.assign(tab.button, { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 });
            tab.pane.hidden = tab !== chosen;
        }
        this.resize(chosen.width);
    }

    private resize(width: number): void {
        if (!this.current) return;
        const widest = Math.round(Math.max(innerWidth * 0.7, NARROWEST));
        this.current.width = Math.round(Math.min(Math.max(width, NARROWEST), widest));
        this.root.style.width = `${this.current.width}px`;
        Object.assign(this.edge, { ariaValueMin: NARROWEST, ariaValueMax: widest, ariaValueNow: this.current.width });
    }

    private step(event: KeyboardEvent): void {
        const direction = arrowDirection(event);
        if (!direction) return;
        const shown = [...this.tabs.values()].filter((tab) => !tab.button.hidden);
        const next = shown[(shown.indexOf(this.current as Tab) + direction + shown.length) % shown.length];
        this.select(next);
        next.button.focus();
    }
}

function arrowDirection(event: KeyboardEvent): number {
    return event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
}
