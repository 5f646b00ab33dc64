// The controls of the selected node: its name, its kind, its inputs and its options.
import { element } from "../dom";
import type { JsonObject } from "../service/types";
import { iconButton } from "../shell/icons";
import type { Control } from "../shell/options/inputs";
import { groupBody } from "../shell/options/tree";
import type { Graph, GraphNode } from "./graph";
import type { GraphActions } from "./graph-view";
import type { Revise } from "./pane";

export interface NodeActions extends GraphActions {
    rename(name: string): void;
    randomise(node: GraphNode): void;
}

function fill(list: HTMLSelectElement, names: string[], chosen?: string): void {
    if ([...list.options].map(({ value }) => value).join() !== names.join()) list.replaceChildren(...names.map((name) => element("option", {}, name)));
    if (chosen !== undefined) list.value = chosen;
}

export class NodeForm {
    readonly root: HTMLElement;

    private readonly name = element("input", { "aria-label": "Node's name", spellcheck: "false", autocomplete: "off", "data-history": true });
    private readonly kind = element("select", { "aria-label": "Node's kind", "data-history": true });
    private readonly help = element("p", { class: "hint" });
    private readonly inputs = element("ol", { "aria-label": "Inputs" });
    private readonly candidates = element("select", { "aria-label": "Node to wire in" });
    private readonly wire = element("button", { onclick: () => this.actions.connect(this.candidates.value, this.node.name) }, "Wire in");
    private readonly wiring = element("div", { class: "node-wiring" }, this.inputs, element("div", {}, this.candidates, this.wire));
    private readonly options = element("div", { class: "scroller" });
    private readonly output = element("button", { title: "Make this node the shape", onclick: () => this.revise((text) => this.graph.setOutput(text, this.node.name)) }, "Output");
    private body?: Control & { of: string };

    constructor(
        private graph: Graph,
        private node: GraphNode,
        private readonly actions: NodeActions,
        private readonly revise: Revise,
    ) {
        this.name.addEventListener("change", () => actions.rename(this.name.value.trim()));
        this.kind.addEventListener("change", () => revise((text) => this.graph.setKind(text, this.node, this.kind.value)));
        const tools = [iconButton("dice", "Randomise this node", () => actions.randomise(this.node)), iconButton("cross", "Remove this node", () => actions.remove(this.node.name), "Delete")];
        const head = element("div", { class: "node-head" }, this.name, this.kind, this.output, ...tools);
        this.root = element("section", { class: "node-form options-pane", "aria-label": "Selected node" }, head, this.help, this.wiring, this.options);
    }

    show(graph: Graph, node: GraphNode): void {
        [this.graph, this.node] = [graph, node];
        const kind = graph.kinds.get(node.kind);
        this.name.value = node.name;
        fill(this.kind, [...graph.kinds].filter(([, other]) => other.takesInputs === Boolean(kind?.takesInputs)).map(([name]) => name), node.kind);
        this.output.ariaPressed = String(graph.output === node.name);
        this.help.textContent = kind?.help ?? "This is no kind of node. Choose one, or mend the recipe's text.";
        this.wiring.hidden = !kind?.takesInputs;
        this.showInputs();

        const of = `nodes.${node.name}.${node.kind}`;
        if (this.body?.of !== of) {
            const change = (options: unknown, gesture?: string) => void this.revise((text) => this.graph.write(text, { ...this.node, options: options as JsonObject }), gesture);
            this.body = kind && { ...groupBody(of, { ...kind, members: kind.members.filter(({ name }) => name !== "of") }, change), of };
            this.options.replaceChildren(this.body?.root ?? "");
        }
        this.body?.show(node.options);
    }

    private showInputs(): void {
        const { graph, node, actions } = this;
        const hadFocus = this.inputs.contains(document.activeElement);
        const chips = node.inputs.map((input, index) => {
            const first = (text: string) => graph.write(text, { ...node, inputs: [input, ...node.inputs.filter((_, each) => each !== index)] });
            const lead = node.kind === "difference" && index > 0 && iconButton("previous", `Cut the others from ${input}`, () => void this.revise(first));
            return element("li", {}, lead, input, node.inputs.length > 1 && iconButton("cross", `Cut the wire from ${input}`, () => actions.disconnect(node.name, index)));
        });
        this.inputs.replaceChildren(...chips);
        fill(this.candidates, [...graph.nodes.keys()].filter((name) => !node.inputs.includes(name) && !graph.sourcesOf(name).has(node.name)));
        this.candidates.hidden = this.wire.hidden = this.candidates.length === 0;
        if (hadFocus) (this.candidates.hidden ? this.name : this.candidates).focus();
    }
}
