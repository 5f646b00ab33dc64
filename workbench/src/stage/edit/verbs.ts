// Which edits each generator has for what is selected. The service has the last word, and refuses with a reason.
import type { Vector3 } from "three";
import { valueAt } from "../../json";
import type { Facts, JsonObject } from "../../service/types";
import { stemOf } from "../../settings";
import { type Extras, nameOf } from "../level";
import { listAt } from "./pins";
import { numbersText } from "./selection";

export type Verb = "reroll" | "pin" | "remove" | "move";

const PRIMITIVES = ["cube", "sphere", "cylinder", "cone", "pyramid", "octahedron", "prism", "torus", "hoop"];
const BUILDINGS = ["house", "terrace", "shop", "apartments", "tower"];

const IN_PLACE: Verb[] = ["reroll", "pin", "remove"];
const ALL: Verb[] = [...IN_PLACE, "move"];
export const POINT_VERBS: Verb[] = ["reroll", "pin", "move"];
export const REGION_VERBS = IN_PLACE;

/** The stems of the files in one of the recipe's lists, in its order. */
export function namesIn(facts: Facts, option: string): string[] {
    return listAt(facts.saved.plan.options, option).map(({ file }) => stemOf(String(file)));
}

function markerTypes(facts: Facts): string[] {
    return listAt(facts.saved.plan.options, "markers").map(({ type }) => String(type));
}

/** What `add` takes. */
export function addableNames(facts: Facts): string[] {
    const { plan } = facts.saved;
    const names: Partial<Record<Facts["generator"], () => string[]>> = {
        modules: () => [...namesIn(facts, "props"), ...markerTypes(facts)],
        terrain: () => namesIn(facts, "scatter"),
        formation: () => [...PRIMITIVES, ...Object.keys(plan.options.models ?? {}), ...listAt(plan, "objects").map(({ model }) => String(model))],
    };
    return [...new Set(names[facts.generator]?.())];
}

export function verbsFor(facts: Facts, { id, kind }: Extras): Verb[] {
    if (facts.generator === "city") return kind === "building" || /^park\d+$/.test(id) ? IN_PLACE : [];
    if (kind === "module") return IN_PLACE;
    // The start, the goal, keys and gates follow from the pieces.
    if (kind === "marker") return markerTypes(facts).some((type) => id.startsWith(`${type}_`)) ? ALL : [];
    return kind === "prop" || facts.generator === "formation" ? ALL : [];
}

function modelsFor(facts: Facts, { kind }: Extras): string[] {
    const { generator } = facts;
    if (generator === "modules") return kind === "module" ? namesIn(facts, "pieces") : [];
    if (kind === "building") return namesIn(facts, "buildings").length ? namesIn(facts, "buildings") : BUILDINGS;
    return kind === "prop" || generator === "formation" ? addableNames(facts) : [];
}

/** The names that the thing can be swapped for. */
export function swapsFor(facts: Facts, thing: Extras): string[] {
    const own = modelOf(facts, thing);
    return [...new Set(modelsFor(facts, thing))].filter((name) => name !== own);
}

/** The name that `swap` knows the thing by. */
export function modelOf(facts: Facts, thing: Extras): string {
    return String(listAt(facts.saved.plan, "objects").find(({ id }) => id === thing.id)?.model ?? nameOf(thing));
}

function entryOf(facts: Facts, id: string): JsonObject | undefined {
    const { plan } = facts.saved;
    const placed = listAt(plan, "pieces").find((piece) => piece.id === id);
    return placed && listAt(plan, "options", "pieces")[Number(placed.piece)];
}

/** What the recipe allows a module's dial. */
export function dialRange(facts: Facts, id: string, dial: string): [number, number] {
    const ranges = Object.entries(valueAt(entryOf(facts, id), ["dials"]) ?? {});
    const ends = [ranges.find(([name]) => name.toLowerCase() === dial.toLowerCase())?.[1] ?? [0, 1]].flat() as number[];
    return [ends[0], ends[ends.length - 1]];
}

/** Where `attach` can join a piece to a module: its open or capped sockets, or for a cap the one that it closes. */
export function freeSockets(facts: Facts, thing: Extras): { name: string; target: string }[] {
    if (thing.kind !== "module") return [];
    if (entryOf(facts, thing.id)?.cap) return [{ name: "in place of this cap", target: thing.id }];
    return (thing.sockets ?? []).flatMap(({ name, to }, index) => (to && !entryOf(facts, to)?.cap ? [] : [{ name, target: `${thing.id}:${index}` }]));
}

/** A place as `move` and `add` take it. */
export function placeText(place: Vector3): string {
    return numbersText(place.toArray());
}
