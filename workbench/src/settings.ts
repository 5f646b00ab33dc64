// Turns differences between two recipes into `--set` settings, and settings back into a recipe.
import { isEqual, isMap, type Path, valueAt, withValue } from "./json";
import type { Json, JsonObject } from "./service/types";

/** A value that is undefined takes the option away. */
export interface Difference {
    path: Path;
    value: Json | undefined;
}

/** Whether settings of the members give `after`. They can add at the end, but not remove or reorder. */
function canStepInto(before: Json | undefined, after: Json | undefined): boolean {
    if (Array.isArray(before) && Array.isArray(after)) return before.length <= after.length;
    if (!isMap(before) || !isMap(after)) return false;
    const keys = Object.keys(after);
    return Object.keys(before).every((key, index) => key === keys[index]) && keys.every((key) => /^[\w-]+$/.test(key));
}

function differencesBelow(before: Json | undefined, after: Json | undefined, path: Path): Difference[] {
    if (JSON.stringify(before) === JSON.stringify(after)) return [];
    if (!canStepInto(before, after)) return [{ path, value: after }];
    const steps = Array.isArray(after) ? [...after.keys()] : Object.keys(after as JsonObject);
    return steps.flatMap((step) => differencesBelow(valueAt(before, [step]), valueAt(after, [step]), [...path, step]));
}

export function differences(before: JsonObject, after: JsonObject): Difference[] {
    return Object.keys({ ...before, ...after }).flatMap((key) => differencesBelow(before[key], after[key], [key]));
}

/** KEY=VALUE. A text is quoted unless YAML would read it as it stands. */
export function settingText(key: string, value: Json | undefined): string {
    const isPlain = typeof value === "string" && /^[a-z_][\w./-]*$/i.test(value) && !/^null$/i.test(value);
    return `${key}=${isPlain ? value : JSON.stringify(value ?? null)}`;
}

export function settingsBetween(before: JsonObject, after: JsonObject): string[] {
    return differences(before, after).map(({ path, value }) => settingText(path.join("."), value));
}

/** The map's own spelling of an option, since letter case is ignored. */
export function keyIn(map: JsonObject, name: string): string {
    return Object.keys(map).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
}

export function stemOf(path: string): string {
    return path.replace(/^.*[/\\]/, "").replace(/\.[^.]*$/, "");
}

function indexOfStep(items: Json[], step: string): number {
    if (/^\d+$/.test(step)) return Number(step);
    return items.findIndex((item) => stemOf(String(isMap(item) ? item.file : item)).toLowerCase() === step.toLowerCase());
}

function withSetting(node: Json | undefined, steps: string[], value: Json): Json | undefined {
    if (steps.length === 0) return value ?? undefined;
    const [step, ...rest] = steps;
    if (!Array.isArray(node)) {
        const map = isMap(node) ? node : typeof node === "string" ? { file: node } : ({} as JsonObject);
        const key = keyIn(map, step);
        return withValue(map, [key], withSetting(map[key], rest, value));
    }
    const index = indexOfStep(node, step);
    if (index >= 0) return withValue(node, [index], withSetting(node[index], rest, value));
    if (node.length === 1) return [withSetting(node[0], steps, value) as Json];
    throw new Error(`The list has no item "${step}".`);
}

/** The recipe as the settings leave it. */
export function withSettings(recipe: JsonObject, set: JsonObject = {}): JsonObject {
    const apply = (data: Json | undefined, [key, value]: [string, Json]) => withSetting(data, key.split(/[.[\]]+/).filter(Boolean), value);
    return Object.entries(set).reduce(apply, recipe) as JsonObject;
}

/** Both sides' changes to `base`, or undefined if they changed the same thing differently. */
export function merged(base: JsonObject, mine: JsonObject, theirs: JsonObject): JsonObject | undefined {
    const theirChanges = differences(base, theirs);
    let result: Json | undefined = theirs;
    for (const { path, value } of differences(base, mine)) {
        if (isEqual(valueAt(theirs, path), value)) continue;
        // An index means another item once the other side has added to the list or reordered it.
        const firstIndex = path.findIndex((step) => typeof step === "number");
        const claimed = firstIndex < 0 ? path : path.slice(0, firstIndex);
        const overlaps = (other: Path) => other.slice(0, claimed.length).every((step, index) => step === claimed[index]);
        if (theirChanges.some((change) => overlaps(change.path))) return undefined;
        result = withValue(result, path, value);
    }
    return result as JsonObject;
}
