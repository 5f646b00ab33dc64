// Shakes the constant numbers of a shape's nodes, within their declared limits.
import type { Json } from "../service/types";
import type { Limits } from "../shell/options/fields";
import type { Graph, GraphNode } from "./graph";

/** A number is multiplied or divided by up to this. */
const REACH = 1.35;
/** Options that set how fine the mesh is, or name something, and are no part of the form. */
const KEPT = ["segments", "steps", "levels", "passes", "iterations", "octaves", "triangles", "share", "ratio", "pick", "pattern", "variant", "arc", "slope"];

/** Equal sizes get equal factors, so that parts that were made to meet still do. */
function shaker(random: () => number): (value: number, limits: Limits) => number {
    const factors = new Map<number, number>();
    return (value, { low, high, isWhole }) => {
        // Ones are mostly factors that leave an axis alone, and right angles hold parts square.
        if (Math.abs(value) === 1 || value % 90 === 0) return value;
        if (!factors.has(Math.abs(value))) factors.set(Math.abs(value), REACH ** (2 * random() - 1));
        const shaken = value * (factors.get(Math.abs(value)) as number);
        return Math.min(Math.max(isWhole ? Math.round(shaken) : Number(shaken.toPrecision(3)), low), high);
    };
}

/** Ranges and expressions stay as they are written: they are the seed's to draw. */
export function randomised(text: string, graph: Graph, nodes: GraphNode[], random: () => number): string {
    const shake = shaker(random);
    return nodes.reduce((changed, node) => {
        const options = { ...node.options };
        for (const { name, field } of graph.kinds.get(node.kind)?.members ?? []) {
            const [declared, value] = [field(), options[name]];
            const limits = declared.kind === "number" ? declared.limits : name === "profile" ? { low: 0, high: Infinity, isWhole: false } : undefined;
            if (!limits || value === undefined || KEPT.includes(name)) continue;
            const shaken = (each: Json) => (typeof each === "number" ? shake(each, limits) : each);
            options[name] = Array.isArray(value) && value.length > 2 ? value.map(shaken) : shaken(value);
        }
        return JSON.stringify(options) === JSON.stringify(node.options) ? changed : graph.write(changed, { ...node, options });
    }, text);
}
