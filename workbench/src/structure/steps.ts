// A formation's lists of steps, as data, and the changes to them, as text.
import { isMap, type Path, valueAt } from "../json";
import { moveItem, removePath, setPath, valueOf } from "../recipe-text";
import type { Json, JsonObject } from "../service/types";
import { keyIn } from "../settings";
import { asList, type Member } from "../shell/options/fields";
import { inline } from "../text/splice";

export interface StepList {
    title: string;
    /** A list of one step may be written as just that step. */
    path: Path;
    holds: "step" | "section";
}

export type Role = "sequencer" | "selector" | "mutator" | "group";

/** What a new step starts with where the defaults would do nothing that can be seen, or are not enough. */
const STARTERS: JsonObject = {
    curve: { points: [[0, 0, 0], [12, -100, 0], [0, -200, 12]] },
    duplicate: { orbit: 15 },
    swap: "sphere",
    move: [2, 0, 0],
    push: 2,
    orbit: 30,
    scale: 1.5,
    rotate: [0, 45, 0],
    color: "orange",
    hue: 200,
    saturate: 0.5,
    lighten: 0.6,
    glow: 0.6,
    jitter: { rotation: 20 },
    tag: "obstacle",
    untag: "obstacle",
    select: { every: 4 },
};

function pathTo(parent: Json | undefined, path: Path, name: string): Path {
    return [...path, isMap(parent) ? keyIn(parent, name) : name];
}

/** In the order in which they run, and then the groups. */
export function listsOf(recipe: JsonObject): StepList[] {
    const [sectionsKey, groupsKey] = [keyIn(recipe, "sections"), keyIn(recipe, "groups")];
    const [sections, groups] = [recipe[sectionsKey], recipe[groupsKey]];
    const lists: StepList[] = sections ? [{ title: "Sections", path: [sectionsKey], holds: "section" }] : [];
    asList(sections).forEach((section, index) => {
        const path = pathTo(section, Array.isArray(sections) ? [sectionsKey, index] : [sectionsKey], "steps");
        if (valueAt(recipe, path)) lists.push({ title: `Section ${index + 1}`, path, holds: "step" });
    });
    lists.push({ title: "Steps", path: pathTo(recipe, [], "steps"), holds: "step" });
    for (const [name, group] of Object.entries(isMap(groups) ? groups : {})) {
        const path = pathTo(group, [groupsKey, name], "steps");
        lists.push({ title: `Group ${name}`, path: valueAt(recipe, path) === undefined ? [groupsKey, name] : path, holds: "step" });
    }
    return lists;
}

export function roleOf({ name, help }: Member): Role | undefined {
    if (name === "use") return "group";
    return name === "select" ? "selector" : help.startsWith("Sequencer") ? "sequencer" : help.startsWith("Mutator") ? "mutator" : undefined;
}

/** A bare name is a step with all its defaults, or for a section the group that it uses. */
export function optionsOf(item: Json, holds: StepList["holds"]): JsonObject {
    return isMap(item) ? item : holds === "section" ? { use: item } : { [String(item)]: {} };
}

export function gistOf(options: JsonObject): string {
    const gist = (value: Json) => inline(value, false).replace(/^\{ ?| ?\}$/g, "");
    return Object.entries(options).map(([name, value]) => (name === "steps" ? `${asList(value).length} steps` : gist(value ?? {}))).filter(Boolean).join(" · ");
}

export function starterOf(name: string): Json {
    return STARTERS[name] ?? {};
}

/** A selector needs something to do, and a removal something to spare. */
export function newStep(name: string): JsonObject {
    if (name === "select") return { select: starterOf(name), color: starterOf("color") };
    return name === "remove" ? { select: starterOf("select"), remove: {} } : { [name]: starterOf(name) };
}

/** Its arguments that have no default are given a number, for the user to change. */
export function newUse(recipe: JsonObject, group: string): JsonObject {
    const declared = valueAt(recipe, [keyIn(recipe, "groups"), group, "args"]);
    const required = Object.entries(isMap(declared) ? declared : {}).filter(([, fallback]) => fallback === null);
    return required.length ? { use: group, with: Object.fromEntries(required.map(([name]) => [name, 1])) } : { use: group };
}

export function itemPath(text: string, list: Path, index: number): Path {
    return Array.isArray(valueOf(text, list)) ? [...list, index] : list;
}

export function insertItem(text: string, list: Path, index: number, item: Json): string {
    const items = asList(valueOf(text, list));
    return moveItem(setPath(text, list, [...items, item]), list, items.length, Math.min(index, items.length));
}

export function deleteItem(text: string, list: Path, index: number): string {
    return Array.isArray(valueOf(text, list)) ? removePath(text, [...list, index]) : setPath(text, list, []);
}
