// The editor of a shape's nodes.
import type { Bench } from "../bench";
import { element } from "../dom";
import { newGesture } from "../history";
import type { Part } from "../part";
import { valueOf } from "../recipe-text";
import type { JsonObject } from "../service/types";
import { icon } from "../shell/icons";
import { Graph, type GraphNode, kindsOf } from "./graph";
import { familyOf, GraphView } from "./graph-view";
import { type NodeActions, NodeForm } from "./node-form";
import { adder, mountStructure, type Revise, type StructureEditor } from "./pane";
import { randomised } from "./randomise";

/** Shaken numbers may leave nothing of a shape, and are then shaken again. */
const TRIES = 4;

class GraphEditor implements StructureEditor, NodeActions {
    readonly root: HTMLElement;

    private readonly view = new GraphView(this);
    private graph: Graph;
    private form?: NodeForm;
    private selected?: string;
    /** The text that the last press of a dice started from, and the one that it left. */
    private shaken?: { scope?: string; from: string; to: string };

    constructor(
        schema: JsonObject,
        private readonly revise: Revise,
        private readonly bench: Bench,
    ) {
        this.graph = new Graph(kindsOf(schema), {});
        const families: Record<string, [string, string][]> = {};
        for (const [name, { help }] of this.graph.kinds) if (name !== "colour") (families[familyOf(this.graph, name)] ??= []).push([name, help]);
        const dice = element("button", { class: "primary", title: "Shake the numbers of all nodes, and draw the ranges from a new seed", onclick: () => this.randomise() }, icon("dice"), "Randomise");
        const zooms = [["−", "Zoom out", 0.8], ["+", "Zoom in", 1.25]] as const;
        const zoom = zooms.map(([sign, label, factor]) => element("button", { "aria-label": label, title: label, onclick: () => this.view.zoom(factor) }, sign));
        const bar = element("div", { class: "graph-bar" }, adder("Add a node", families, (kind) => this.add(kind)), ...zoom, dice);
        this.root = element("div", { class: "structure" }, bar, this.view.root);
    }

    show(recipe: JsonObject): void {
        const graph = (this.graph = new Graph(this.graph.kinds, recipe));
        const node = graph.nodes.get(this.selected ?? "") ?? graph.nodes.get(graph.output ?? "") ?? [...graph.nodes.values()].at(-1);
        this.selected = node?.name;
        if (node && !this.form) this.root.append((this.form = new NodeForm(graph, node, this, this.revise)).root);
        if (node) this.form?.show(graph, node);
        this.form?.root.toggleAttribute("hidden", !node);
        this.view.show(graph, this.selected);
    }

    select(name: string | undefined): void {
        this.selected = name;
        this.show(this.graph.recipe);
    }

    connect(from: string, to: string): void {
        void this.revise((text) => this.graph.connect(text, from, this.nodeOf(to)));
    }

    disconnect(to: string, index: number): void {
        void this.revise((text) => this.graph.disconnect(text, this.nodeOf(to), index));
    }

    remove(name: string): void {
        const heir = this.graph.usersOf(name)[0]?.name;
        void this.revise((text) => this.graph.remove(text, this.nodeOf(name)));
        if (!this.graph.nodes.has(name)) this.select(heir);
    }

    rename(next: string): void {
        const node = this.nodeOf(this.selected);
        if (next !== node.name) void this.revise((text) => this.graph.rename(text, node, next));
        this.select(this.graph.nodes.has(node.name) ? node.name : next);
    }

    /** Presses that follow one another all start from the same numbers, so that the shape does not drift away. */
    async randomise(node?: GraphNode): Promise<void> {
        const { bench } = this;
        const gesture = newGesture();
        const shake = (text: string): string => {
            const from = this.shaken?.to === text && this.shaken.scope === node?.name ? this.shaken.from : text;
            const graph = new Graph(this.graph.kinds, valueOf(from) as JsonObject);
            const nodes = [...graph.nodes.values()].filter(({ name }) => !node || name === node.name);
            this.shaken = { scope: node?.name, from, to: randomised(from, graph, nodes, Math.random) };
            if (node && this.shaken.to === from) throw new Error(`"${node.name}" has no constant numbers to shake. Its ranges are drawn from the seed.`);
            return this.shaken.to;
        };
        // A level with edits keeps its seed, as they were made on that.
        const reseeds = !node && !bench.source.steps?.length;
        for (let tried = 0; tried < TRIES; tried++) {
            const shaking = this.revise(shake, gesture);
            const isMade = await (reseeds ? bench.change({ seed: 1 + Math.floor(Math.random() * 99_999) }, gesture) : shaking);
            if (isMade || bench.isBusy || !bench.history.continues(gesture)) return;
        }
    }

    private add(kind: string): void {
        const name = this.graph.freeName(kind);
        void this.revise((text) => this.graph.add(text, kind, name, this.graph.nodes.get(this.selected ?? "")));
        if (this.graph.nodes.has(name)) this.select(name);
    }

    private nodeOf(name: string | undefined): GraphNode {
        return this.graph.nodes.get(name ?? "") as GraphNode;
    }
}

export function mountGraph(host: HTMLElement, bench: Bench): Part {
    return mountStructure(host, bench, "shape", (schema, revise) => new GraphEditor(schema, revise, bench));
}
