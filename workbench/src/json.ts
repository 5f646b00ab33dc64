// Plain data, read and changed by path.
import type { Json, JsonObject } from "./service/types";

/** Keys of maps and indexes of lists, from the top down. */
export type Path = readonly (string | number)[];

export function isMap(value: Json | undefined): value is JsonObject {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isEqual(one: Json | undefined, other: Json | undefined): boolean {
    if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other || Object.is(one, other);
    const keys = Object.keys(one);
    if (Array.isArray(one) !== Array.isArray(other) || keys.length !== Object.keys(other).length) return false;
    return keys.every((key) => isEqual(valueAt(one, [key]), valueAt(other, [key])));
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
    let value = root;
    for (const step of path) {
        if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return undefined;
        value = (value as JsonObject)[step];
    }
    return value;
}

/** A copy with `value` at `path`, or with nothing there if it is undefined. */
export function withValue(root: Json | undefined, path: Path, value: Json | undefined): Json | undefined {
    if (path.length === 0) return value;
    const [step, ...rest] = path;
    const before = valueAt(root, [step]);
    if (before === undefined && value === undefined) return root;
    const inner = withValue(before, rest, value);
    if (Array.isArray(root) || (typeof step === "number" && !isMap(root))) {
        const items = Array.isArray(root) ? [...root] : [];
        items.splice(Number(step), 1, ...(inner === undefined ? [] : [inner]));
        return items;
    }
    const map = { ...(isMap(root) ? root : {}), [step]: inner as Json };
    if (inner === undefined) delete map[step];
    return map;
}
