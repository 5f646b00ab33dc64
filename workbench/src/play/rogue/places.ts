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

/** The waypoints that have floor. They begin and end in the middle of a room, which may be inside a pillar. */
function wayOf(level: Level): Spot[] {
    const way = level.route?.waypoints.flatMap((spot) => onFloor(level, spot) ?? []) ?? [];
    for (let end = 0; end < 2; end++) {
        while (way.length > 4 && !canWalk(level, way[0], way[2])) way.shift();
        way.reverse();
    }
    return way;
}

/** The level's markers, or for those that it lacks, places along its waypoints. Throws if there is nowhere to stand. */
export function findPlaces(level: Level): Places {
    const { markers, route, navmesh } = level;
    const ofType = (type: string): Spot[] => markers.filter((marker) => marker.type === type);
    const way = wayOf(level);
    const start = ofType("start")[0] ?? way[0];
    const exit = ofType("goal")[0] ?? way[way.length - 1];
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
