// What is pinned in a level, read from its plan as docs/saved-levels.md describes it.
import { type Path, valueAt } from "../../json";
import type { Facts, Json, JsonObject } from "../../service/types";
import type { Area, Region } from "./selection";

export interface Pins {
    ids: Set<string>;
    regions: Region[];
}

/** Places in a row of a city's `lots`. */
const LOT = { number: 0, use: 1, pinned: 9 };
const PARK = 3;

export function listAt<Item = JsonObject>(root: Json, ...path: Path): Item[] {
    const value = valueAt(root, path);
    return Array.isArray(value) ? (value as Item[]) : [];
}

function pinnedIds(things: JsonObject[]): string[] {
    return things.filter((thing) => thing.pinned).map((thing) => String(thing.id));
}

/** Props and markers store the number in their id only where it is not the next. */
function numbered(fixtures: JsonObject[], idOf: (fixture: JsonObject, number: number) => string): JsonObject[] {
    let number = -1;
    return fixtures.map((fixture) => {
        number = Number(fixture.number ?? number + 1);
        return { ...fixture, id: idOf(fixture, number) };
    });
}

function idsOf({ generator, saved: { plan }, ground }: Facts): string[] {
    if (generator === "modules") {
        const types = listAt(plan, "options", "markers").map(({ type }) => String(type));
        const props = numbered(listAt(plan, "props"), (_, number) => `p${number}`);
        const markers = numbered(listAt(plan, "markers"), ({ entry }, number) => `${types[Number(entry)]}_${number}`);
        return pinnedIds([...listAt(plan, "pieces"), ...props, ...markers]);
    }
    if (generator === "terrain") {
        const columns = ground?.lattice_columns ?? 1;
        const points = listAt<number>(plan, "pinned_points").map((index) => `p${index % columns}_${Math.floor(index / columns)}`);
        return [...points, ...pinnedIds(listAt(plan, "things", "placed"))];
    }
    if (generator === "city")
        return listAt<number[]>(plan, "lots")
            .filter((lot) => lot[LOT.pinned])
            .map((lot) => `${lot[LOT.use] === PARK ? "park" : "b"}${lot[LOT.number]}`);
    if (generator === "shape") {
        const named = Object.entries({ ...(plan.values as JsonObject), ...(plan.nodes as JsonObject) });
        return pinnedIds(named.map(([id, draws]) => ({ ...(draws as JsonObject), id })));
    }
    return pinnedIds(listAt(plan, "objects"));
}

export function pinsOf(facts: Facts): Pins {
    const { plan } = facts.saved;
    const areas = listAt<Area>(plan, "pinned_areas").map((area): Region => ({ kind: "area", area }));
    const stretches = listAt<{ from: number; to: number }>(plan, "edits", "pinned").map(({ from, to }): Region => ({ kind: "stretch", from, to }));
    return { ids: new Set(idsOf(facts)), regions: [...areas, ...stretches] };
}
