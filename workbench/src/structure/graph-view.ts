// The picture of a shape's graph: a button for each node, and the wires between them.
import { element } from "../dom";
import type { Graph, GraphNode } from "./graph";
import { type Layout, layOut, NODE } from "./layout";

export interface GraphActions {
    select(name: string): void;
    connect(from: string, to: string): void;
    disconnect(to: string, index: number): void;
    remove(name: string): void;
}

type Point = { x: number; y: number };

/** Below this the names cannot be read, so the picture scrolls instead. */
const LEAST_FIT = 0.62;
const JOINERS = ["union", "difference", "intersection", "group", "choose", "mirror", "ring", "array"];
const ARROWS: Record<string, Point | undefined> = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

export function familyOf(graph: Graph, kind: string): "Solids" | "Copies and joins" | "Changes" {
    return !graph.kinds.get(kind)?.takesInputs ? "Solids" : JOINERS.includes(kind) ? "Copies and joins" : "Changes";
}

function drawn<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Record<string, string> = {}): SVGElementTagNameMap[Tag] {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
}

function curve(from: Point, to: Point): string {
    const bend = Math.max(Math.abs(to.y - from.y) * 0.6, 12);
    return `M${from.x} ${from.y}C${from.x} ${from.y + bend} ${to.x} ${to.y - bend} ${to.x} ${to.y}`;
}

/** A node's inputs arrive along its top edge, in their order. */
function wirePath({ top, through, index }: Layout["wires"][number], inputs: number, pitch: number): string {
    const xs = [...through.slice(0, -1), through[through.length - 1] + ((index + 1) / (inputs + 1) - 0.5) * NODE.width];
    const stretches = xs.slice(1).map((x, step) => {
        const y = top + step * pitch + NODE.height / 2;
        return curve({ x: xs[step], y }, { x, y: y + pitch - NODE.height });
    });
    return stretches.join(`v${NODE.height}`);
}

export class GraphView {
    readonly root = element("div", { class: "graph", role: "group", "aria-label": "Nodes" });

    private readonly sheet = element("div", { class: "graph-sheet" });
    private readonly wires = drawn("svg", { "aria-hidden": "true" });
    private readonly loose = drawn("path", { class: "wire is-loose" });
    private buttons = new Map<string, HTMLButtonElement>();
    private layout = layOut([]);
    private wiring = "";
    private selected?: string;
    /** Undefined while it fits the pane. */
    private chosenScale?: number;

    constructor(private readonly actions: GraphActions) {
        this.sheet.append(this.wires);
        this.root.append(this.sheet);
        new ResizeObserver(() => this.zoom(1)).observe(this.root);
        this.root.addEventListener("keydown", (event) => this.takeKey(event));
        this.root.addEventListener("pointerdown", (event) => this.beginPan(event));
        this.root.addEventListener("wheel", (event) => event.ctrlKey && (event.preventDefault(), this.zoom(Math.exp(-event.deltaY / 500))), { passive: false });
    }

    show(graph: Graph, selected: string | undefined): void {
        const nodes = [...graph.nodes.values()];
        const hadFocus = this.root.contains(document.activeElement);
        if (this.wiring !== (this.wiring = JSON.stringify(nodes.map(({ name, inputs }) => [name, inputs])))) this.layout = layOut(nodes);
        for (const [name, button] of this.buttons) if (!graph.nodes.has(name)) button.remove();
        this.buttons = new Map(nodes.map(({ name }) => [name, this.buttons.get(name) ?? this.sheet.appendChild(this.buttonOf(name))]));
        const [used, lit] = [graph.sourcesOf(graph.output), graph.sourcesOf(selected)];
        for (const node of nodes) this.dress(node, graph, used.has(node.name), node.name === selected);
        this.wires.replaceChildren(...this.layout.wires.map((wire) => this.wireOf(wire, graph, selected !== graph.output && lit.has(wire.to))), this.loose);
        this.zoom(1);
        if (this.selected !== (this.selected = selected)) this.reveal();
        if (hadFocus) this.focus();
    }

    focus(): void {
        this.buttons.get(this.selected ?? "")?.focus({ preventScroll: true });
    }

    /** With no factor it fits the pane again. */
    zoom(factor?: number): void {
        const { root, sheet, layout } = this;
        if (factor !== 1) this.chosenScale = factor && Math.min(Math.max(this.scale * factor, 0.2), 2);
        const wasUnseen = !sheet.dataset.isSeen;
        Object.assign(sheet.style, { width: `${layout.width}px`, height: `${layout.height}px`, zoom: this.scale });
        sheet.dataset.isSeen = root.clientWidth ? "yes" : "";
        if (factor !== 1 || wasUnseen) this.reveal();
    }

    private get scale(): number {
        const fit = Math.min((this.root.offsetWidth - 12) / this.layout.width, (this.root.offsetHeight - 12) / this.layout.height);
        return this.chosenScale ?? Math.min(Math.max(fit, LEAST_FIT), 1.15);
    }

    private reveal(): void {
        this.buttons.get(this.selected ?? "")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }

    private dress({ name, kind, inputs }: GraphNode, graph: Graph, isUsed: boolean, isSelected: boolean): void {
        const button = this.buttons.get(name) as HTMLButtonElement;
        const { x, y } = this.layout.places.get(name) as Point;
        const ariaLabel = `${name}: ${kind}${inputs.length ? ` of ${inputs.join(", ")}` : ""}`;
        Object.assign(button, { ariaLabel, title: ariaLabel, ariaCurrent: String(isSelected), tabIndex: isSelected ? 0 : -1 });
        Object.assign(button.style, { left: `${x - NODE.width / 2}px`, top: `${y - NODE.height / 2}px`, width: `${NODE.width}px`, height: `${NODE.height}px` });
        button.dataset.family = familyOf(graph, kind);
        button.classList.toggle("is-output", name === graph.output);
        button.classList.toggle("is-unused", !isUsed);
        button.children[1].textContent = kind;
    }

    private wireOf(wire: Layout["wires"][number], graph: Graph, isLit: boolean): SVGElement {
        const d = wirePath(wire, graph.nodes.get(wire.to)?.inputs.length ?? 1, this.layout.pitch);
        const [group, title] = [drawn("g"), drawn("title")];
        title.textContent = `${wire.from} to ${wire.to}: double-click to cut`;
        group.append(title, drawn("path", { d, class: "wire-grip" }), drawn("path", { d, class: isLit ? "wire is-lit" : "wire" }));
        group.addEventListener("dblclick", () => this.actions.disconnect(wire.to, wire.index));
        return group;
    }

    /** A drag from a node draws a wire. */
    private buttonOf(name: string): HTMLButtonElement {
        const button = element("button", { class: "node", "data-node": name, onclick: () => this.actions.select(name) }, element("strong", {}, name), element("span"));
        const under = (event: PointerEvent) => document.elementFromPoint(event.clientX, event.clientY)?.closest<HTMLElement>("[data-node]")?.dataset.node;
        button.addEventListener("pointerdown", (event) => button.setPointerCapture(event.pointerId));
        button.addEventListener("pointermove", (event) => {
            if (!button.hasPointerCapture(event.pointerId)) return;
            const [{ x, y }, { left, top }] = [this.layout.places.get(name) as Point, this.sheet.getBoundingClientRect()];
            const end = { x: (event.clientX - left) / this.scale, y: (event.clientY - top) / this.scale };
            this.loose.setAttribute("d", under(event) === name ? "" : curve({ x, y: y + NODE.height / 2 }, end));
        });
        button.addEventListener("lostpointercapture", () => this.loose.removeAttribute("d"));
        button.addEventListener("pointerup", (event) => {
            const to = button.hasPointerCapture(event.pointerId) && under(event);
            if (to && to !== name) this.actions.connect(name, to);
        });
        return button;
    }

    private beginPan({ target, pointerId, pointerType, offsetX, offsetY }: PointerEvent): void {
        const { root } = this;
        const isOnScrollbar = target === root && (offsetX >= root.clientWidth || offsetY >= root.clientHeight);
        if (pointerType !== "mouse" || isOnScrollbar || (target as Element).closest("button, g")) return;
        root.setPointerCapture(pointerId);
        root.onpointermove = (event) => root.hasPointerCapture(pointerId) && root.scrollBy(-event.movementX, -event.movementY);
    }

    private takeKey(event: KeyboardEvent): void {
        const [arrow, from] = [ARROWS[event.key], this.layout.places.get(this.selected ?? "")];
        if (!from || !this.selected || event.ctrlKey || event.metaKey || event.altKey) return;
        if (arrow) {
            const along = ({ x, y }: Point) => (x - from.x) * arrow.x + (y - from.y) * arrow.y;
            // The nearest row comes first, so that each node can be reached.
            const cost = ({ x, y }: Point) => 1000 * Math.abs(y - from.y) + Math.abs(x - from.x);
            const [next] = [...this.layout.places].filter(([, place]) => along(place) > 0).sort((one, other) => cost(one[1]) - cost(other[1]));
            if (next) this.actions.select(next[0]);
        } else if (event.key === "Delete" || event.key === "Backspace") this.actions.remove(this.selected);
        else if ("+=-".includes(event.key)) this.zoom(event.key === "-" ? 0.8 : 1.25);
        else if (event.key === "Home") this.zoom();
        else return;
        event.preventDefault();
    }
}
