// A shape's nodes as a graph, and the changes to it. Each change gives the recipe's new text, or throws the reason.
import { isMap, type Path, valueAt } from "../json";
import { removePath, renameKey, setPath, valueOf } from "../recipe-text";
import type { Json, JsonObject } from "../service/types";
import { keyIn } from "../settings";
import { asGroup, asList, type Field, fieldOf } from "../shell/options/fields";

export type Kind = Field & { kind: "group"; help: string; takesInputs: boolean };
export type Kinds = ReadonlyMap<string, Kind>;

export interface GraphNode {
    name: string;
    /** In lower case. It may be none of the kinds, while the text is being typed. */
    kind: string;
    /** Of its options. */
    path: Path;
    /** Spelt out, with no `of`. */
    options: JsonObject;
    inputs: string[];
}

/** What a new node starts with where the defaults are not enough, or would do nothing that can be seen. */
const STARTERS: Record<string, JsonObject | undefined> = {
    model: { file: "model.glb" },
    taper: { profile: [1, 0.7, 0.4] },
    contour: { profile: [0.7, 1.2, 0.7] },
    move: { by: [0, 0.5, 0] },
    rotate: { by: [0, 0, 30] },
    scale: { by: [1, 1.5, 1] },
    ring: { count: 5, radius: 1 },
    array: { count: 3, by: [1, 0, 0] },
    color: { to: "orange" },
    colour: { to: "orange" },
};

export function kindsOf(schema: JsonObject): Kinds {
    const nodes = fieldOf(valueAt(schema, ["properties", "nodes"]) as JsonObject, schema) as Field & { kind: "map" };
    const kinds = (nodes.item as Field & { kind: "group" }).members.map(({ name, help, field }) => {
        const group = field() as Field & { kind: "group" };
        return [name, { ...group, help, takesInputs: group.members[0].name === "of" }] as const;
    });
    return new Map(kinds);
}

export class Graph {
    readonly nodes = new Map<string, GraphNode>();
    readonly output?: string;
    private readonly nodesKey: string;

    constructor(
        readonly kinds: Kinds,
        readonly recipe: JsonObject,
    ) {
        this.nodesKey = keyIn(recipe, "nodes");
        const nodes = recipe[this.nodesKey];
        for (const [name, node] of Object.entries(isMap(nodes) ? nodes : {})) {
            const [key, value] = Object.entries(isMap(node) ? node : {})[0] ?? ["", {}];
            const kind = kinds.get(key.toLowerCase());
            const options = kind ? { ...asGroup(kind, value) } : {};
            const inputs = asList(options[keyIn(options, "of")]).map(String);
            delete options[keyIn(options, "of")];
            this.nodes.set(name, { name, kind: key.toLowerCase(), path: [this.nodesKey, name, key], options, inputs });
        }
        const output = recipe[keyIn(recipe, "output")];
        this.output = output === undefined ? [...this.nodes.keys()].at(-1) : String(output);
    }

    /** The node and all that it is made from. */
    sourcesOf(name: string | undefined): Set<string> {
        const found = new Set(name === undefined ? [] : [name]);
        for (const each of found) for (const input of this.nodes.get(each)?.inputs ?? []) found.add(input);
        return found;
    }

    usersOf(name: string): GraphNode[] {
        return [...this.nodes.values()].filter(({ inputs }) => inputs.includes(name));
    }

    freeName(stem: string): string {
        let name = stem;
        for (let number = 2; this.isTaken(name); number++) name = `${stem}${number}`;
        return name;
    }

    /** `text` is that of this graph's recipe, here and below. A node that is written short stays so if it can. */
    write(text: string, { path, kind, options, inputs }: GraphNode): string {
        const before = valueAt(this.recipe, path);
        const of = inputs.length === 1 ? inputs[0] : inputs;
        const all: JsonObject = inputs.length ? { [isMap(before) ? keyIn(before, "of") : "of"]: of, ...options } : options;
        const first = this.kinds.get(kind)?.members[0].name ?? "";
        const staysShort = !isMap(before) && Object.keys(all).join() === first && !isMap(all[first]);
        return setPath(text, path, staysShort ? all[first] : all);
    }

    connect(text: string, from: string, to: GraphNode): string {
        if (!this.kinds.get(to.kind)?.takesInputs) throw new Error(`A ${to.kind} is made from nothing else, so "${to.name}" takes no wire.`);
        if (this.sourcesOf(from).has(to.name)) throw new Error(`That wire would make "${to.name}" a part of itself.`);
        return to.inputs.includes(from) ? text : this.write(text, { ...to, inputs: [...to.inputs, from] });
    }

    disconnect(text: string, to: GraphNode, index: number): string {
        if (to.inputs.length === 1) throw new Error(`"${to.name}" needs an input. Wire another to it first.`);
        return this.write(text, { ...to, inputs: to.inputs.filter((_, each) => each !== index) });
    }

    setOutput(text: string, name: string | undefined): string {
        if (new Graph(this.kinds, valueOf(text) as JsonObject).output === name) return text;
        return setPath(text, [keyIn(this.recipe, "output")], name ?? null);
    }

    /**
     * A node that takes inputs goes into the wires that leave `beside`. A solid becomes one more input of `beside`, or
     * else of its first user, so that it is seen at once.
     */
    add(text: string, kind: string, name: string, beside: GraphNode | undefined): string {
        const takesInputs = this.kinds.get(kind)?.takesInputs;
        if (takesInputs && !beside) throw new Error(`A ${kind} needs something to work on. Add a solid first.`);
        const options = STARTERS[kind] ?? {};
        const added = setPath(text, [this.nodesKey, name], { [kind]: takesInputs && beside ? { of: beside.name, ...options } : options });
        if (!beside) return added;
        if (takesInputs) return this.setOutput(this.rewire(added, beside.name, [name]), this.output === beside.name ? name : this.output);
        const host = [beside, ...this.usersOf(beside.name)].find(({ inputs }) => inputs.length > 0);
        if (host) return this.setOutput(this.connect(added, name, host), this.output);
        const both = this.freeName("union");
        return this.setOutput(setPath(added, [this.nodesKey, both], { union: [beside.name, name] }), this.output === beside.name ? both : this.output);
    }

    /** Its users take its inputs in its place. */
    remove(text: string, { name, inputs }: GraphNode): string {
        const needy = inputs.length ? undefined : this.usersOf(name).find((user) => user.inputs.every((input) => input === name));
        if (needy) throw new Error(`"${needy.name}" is made from "${name}" alone. Wire another node to it, or remove it, first.`);
        if (this.output === name && inputs.length === 0) throw new Error(`"${name}" is the whole shape. Make another node the output first.`);
        const stat = this.statsOf(name)[0];
        if (stat) throw new Error(`The stat "${stat[0]}" measures "${name}". Change that first.`);
        const removed = removePath(this.rewire(text, name, inputs), [this.nodesKey, name]);
        return this.setOutput(this.passCollider(removed, name, inputs[0]), this.output === name ? inputs[0] : this.output);
    }

    rename(text: string, { name }: GraphNode, next: string): string {
        if (!/^[a-z_]\w*$/i.test(next)) throw new Error("A node's name is letters, digits and underscores, and starts with no digit.");
        if (this.isTaken(next)) throw new Error(`The name "${next}" is taken.`);
        let changed = this.passCollider(this.rewire(text, name, [next]), name, next);
        for (const [stat, formula] of this.statsOf(name)) changed = setPath(changed, [keyIn(this.recipe, "stats"), stat], formula.replace(metricOf(name), next));
        return this.setOutput(renameKey(changed, [this.nodesKey, name], next), this.output === name ? next : this.output);
    }

    /** Between kinds that both take inputs, or both take none. It keeps the options that mean the same in both. */
    setKind(text: string, node: GraphNode, kind: string): string {
        const [before, after] = [node.kind, kind].map((each) => new Map(this.kinds.get(each)?.members.map(({ name, help }) => [name, help])));
        const kept = Object.entries(node.options).filter(([name]) => after.has(name) && (node.inputs.length === 0 || after.get(name) === before.get(name)));
        const options = { ...STARTERS[kind], ...Object.fromEntries(kept) };
        return this.write(renameKey(text, node.path, kind), { ...node, kind, options, path: [this.nodesKey, node.name, kind] });
    }

    private isTaken(name: string): boolean {
        return this.nodes.has(name) || valueAt(this.recipe, [keyIn(this.recipe, "values"), name]) !== undefined;
    }

    private rewire(text: string, name: string, heirs: string[]): string {
        const inputsOf = ({ inputs }: GraphNode) => inputs.flatMap((input) => (input === name ? heirs.filter((heir) => !inputs.includes(heir)) : [input]));
        return this.usersOf(name).reduce((changed, user) => this.write(changed, { ...user, inputs: inputsOf(user) }), text);
    }

    private passCollider(text: string, name: string, heir: string | undefined): string {
        const key = keyIn(this.recipe, "collider");
        return this.recipe[key] !== name ? text : heir ? setPath(text, [key], heir) : removePath(text, [key]);
    }

    private statsOf(name: string): [string, string][] {
        const stats: Json | undefined = this.recipe[keyIn(this.recipe, "stats")];
        return Object.entries(isMap(stats) ? stats : {}).flatMap(([stat, formula]) => (typeof formula === "string" && metricOf(name).test(formula) ? [[stat, formula]] : []));
    }
}

/** Finds the node's name in an expression such as `leg.volume`. */
function metricOf(name: string): RegExp {
    return new RegExp(`(?<![\\w.])${name.replace(/\W/g, "\\$&")}(?=\\.[a-z])`, "g");
}
