// Where a level's guns and enemies begin.
import type { Vector3 } from "three";
import { type Level, onFloor } from "../world/level";
import { Route, type Spot } from "../world/route";

/** Metres between the lairs along a way without markers. On a long way they are further apart. */
const SPACING = 16;

export interface Places {
    start: Spot;
    exit: Spot;
    /** From the start to the exit. */
    way: Route;
    lairs: Spot[];
    guns: Spot[];
}

function canWalk(level: Level, from: Spot, to: Spot): boolean {
    const knee = ({ position, up }: Spot): Vector3 => position.clone().addScaledVector(up, 0.7);
    return level.solid.isClear(knee(from), knee(to));
}

/** The floor under the route, every metre. */
function wayOf(level: Level): Spot[] {
    const { route } = level;
    if (!route) return [];
    return Array.from({ length: Math.ceil(route.length) + 1 }, (_, metres) => onFloor(level, route.at(metres)) ?? []).flat();
}

/** A route begins and ends in the middle of a room, which may be inside a pillar. */
function firstInTheOpen(level: Level, way: Spot[]): Spot | undefined {
    return way.find((spot, index) => canWalk(level, spot, way[index + 4] ?? spot));
}

/** The level's markers, or for those that it lacks, places along its waypoints. Throws if there is nowhere to stand. */
export function findPlaces(level: Level): Places {
    const { markers, route, navmesh } = level;
    const ofType = (type: string): Spot[] => markers.filter((marker) => marker.type === type);
    const way = wayOf(level);
    const start = ofType("start")[0] ?? firstInTheOpen(level, way);
    const exit = ofType("goal")[0] ?? firstInTheOpen(level, [...way].reverse());
    if (!start || !exit) throw new Error("This level has no floor to stand on along its main way.");

    const lairs = ofType("enemy");
    const spacing = Math.max(SPACING, (route?.length ?? 0) / 20);
    if (lairs.length === 0)
        for (const spot of way) if ([start, exit, ...lairs].every((other) => other.position.distanceTo(spot.position) > spacing)) lairs.push(spot);

    const walkable = (spot: Spot): Spot => ({ ...spot, position: navmesh?.nearest(spot.position) ?? spot.position });
    const guns = [0.2, 0.45, 0.7].flatMap((share) => way[Math.floor(share * way.length)] ?? []);
    const first = beside(level, start, start.forward.clone().multiplyScalar(3.5));
    return { start, exit, way: new Route(way.length ? way : [start, exit], false), lairs: lairs.map(walkable), guns: [first, ...guns].map(walkable) };
}

/** The floor at an offset from a spot if it is in plain sight, or else the spot itself. */
export function beside(level: Level, spot: Spot, offset: Vector3): Spot {
    const moved = onFloor(level, { ...spot, position: spot.position.clone().add(offset) }, 0.8);
    return moved && canWalk(level, spot, moved) ? moved : spot;
}

/** Places in a ring round a spot. */
export function huddle(level: Level, spot: Spot, count: number): Spot[] {
    const offset = (index: number): Vector3 => spot.forward.clone().applyAxisAngle(spot.up, (2 * Math.PI * index) / count);
    return Array.from({ length: count }, (_, index) => beside(level, spot, offset(index)));
}
