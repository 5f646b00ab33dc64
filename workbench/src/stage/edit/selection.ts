// What can be selected, and how edits name it.
import { Box3, Vector3 } from "three";
import type { Facts } from "../../service/types";
import { boxOf, type Level, positionOf } from "../level";

export type Area = [x0: number, z0: number, x1: number, z1: number];

/** A rectangle on the ground, or a stretch of a formation in metres down. */
export type Region = { kind: "area"; area: Area } | { kind: "stretch"; from: number; to: number };

/** A point is one of a terrain's lattice. */
export type Selection = { kind: "thing"; id: string } | { kind: "point"; id: string } | Region;

export function isRegion(selection: Selection): selection is Region {
    return !("id" in selection);
}

/** To a millimetre. */
export function rounded(number: number): number {
    return Number(number.toFixed(3));
}

export function numbersText(numbers: number[]): string {
    return numbers.map(rounded).join();
}

export function targetOf(selection: Selection): string {
    if (!isRegion(selection)) return selection.id;
    return selection.kind === "area" ? numbersText(selection.area) : `${rounded(selection.from)}..${rounded(selection.to)}`;
}

/** The region with these corners, to a tenth of a metre, unless it is empty. */
export function regionBetween(one: Vector3, other: Vector3, kind: Region["kind"]): Region | undefined {
    const { min, max } = new Box3().setFromPoints([one, other].map((corner) => corner.clone().multiplyScalar(10).round().divideScalar(10)));
    if (kind === "area") return min.x < max.x && min.z < max.z ? { kind, area: [min.x, min.z, max.x, max.z] } : undefined;
    const [from, to] = [Math.max(-max.y, 0), -min.y];
    return from < to ? { kind, from, to } : undefined;
}

export function regionKindOf(facts: Facts): Region["kind"] {
    return facts.generator === "formation" ? "stretch" : "area";
}

/** It reaches well beyond the level in the directions that the region leaves open. */
export function boxOfRegion(region: Region, level: Level): Box3 {
    const { min, max } = level.bounds.clone().expandByScalar(level.size);
    if (region.kind === "stretch") return new Box3(min.setY(-region.to), max.setY(-region.from));
    const [x0, z0, x1, z1] = region.area;
    return new Box3(new Vector3(x0, min.y, z0), new Vector3(x1, max.y, z1));
}

/** The points that an edit can move, by id. A city's ground has none. */
export function latticeOf({ generator, ground }: Facts): Map<string, Vector3> {
    if (generator !== "terrain" || !ground) return new Map();
    const columns = ground.lattice_columns;
    return new Map(ground.lattice.map((point, index) => [`p${index % columns}_${Math.floor(index / columns)}`, new Vector3(...point)]));
}

/** The selection of that id, if the level has it. */
export function selectionOf(id: string, level: Level): Selection | undefined {
    if (level.things.has(id)) return { kind: "thing", id };
    return latticeOf(level.facts).has(id) ? { kind: "point", id } : undefined;
}

/** Where a thing or a point is, if the level has it. */
export function placeOf(selection: Selection, level: Level): Vector3 | undefined {
    if (isRegion(selection)) return undefined;
    const thing = level.things.get(selection.id);
    return thing ? positionOf(thing) : latticeOf(level.facts).get(selection.id);
}

/** What to look at. It is empty if the level has nothing there. */
export function extentOf(selection: Selection, level: Level): Box3 {
    if (isRegion(selection)) return boxOfRegion(selection, level).intersect(level.bounds);
    const thing = level.things.get(selection.id);
    if (thing) return boxOf(thing);
    const place = placeOf(selection, level);
    const step = (level.facts.ground?.size[0] ?? 0) / (level.facts.ground?.lattice_columns ?? 1);
    return place ? new Box3().setFromPoints([place]).expandByScalar(step) : new Box3();
}

/** What has come in the place of a thing that is gone: the nearest new one of its kind. */
export function successorOf(id: string, before: Level, after: Level): string | undefined {
    const old = before.things.get(id);
    if (!old) return undefined;
    const place = positionOf(old);
    const fresh = after.ofKind(old.kind).filter((thing) => !before.things.has(thing.id));
    return fresh.sort((one, other) => positionOf(one).distanceTo(place) - positionOf(other).distanceTo(place))[0]?.id;
}

/** The nearest place that the lattice point may have: within the volume, and within half a step of its column. */
export function keptInCell({ ground }: Facts, id: string, place: Vector3): Vector3 {
    if (!ground) return place;
    const [column, row] = id.slice(1).split("_").map(Number);
    const [origin, size] = [new Vector3(...ground.origin), new Vector3(...ground.size)];
    const step = size.clone().divide(new Vector3(ground.lattice_columns - 1, 1, ground.lattice_rows - 1));
    // The very border may belong to the next point.
    const within = new Vector3(0.99, 1, 0.99).multiply(step);
    const cell = new Box3().setFromCenterAndSize(new Vector3(column, 0.5, row).multiply(step).add(origin), within);
    return cell.intersect(new Box3(origin, size.add(origin))).clampPoint(place, new Vector3());
}
