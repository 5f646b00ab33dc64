// The ways through a level: its routes, a formation's open way, and a city's lanes.
import { Vector3 } from "three";
import type { Point, Roads } from "../../service/types";
import { COLORS, group, joined, lines } from "../drawing";
import type { Level } from "../level";
import type { Key, Overlay } from "./overlay";

/** Metres that a lane's line is drawn over the road. */
const LANE_RISE = 0.4;
/** Metres. Those within junctions are shorter, and get no arrow. */
const LONG_LANE = 20;

function waysOf(level: Level): Vector3[][] {
    const open = level.facts.generator === "formation" ? (level.facts.saved.plan.way as Point[]) : [];
    const routes = level.routes.map((route) => joined(route.waypoints.map(({ position }) => new Vector3(...position)), route.closed));
    return [...routes, joined(open.map((point) => new Vector3(...point)))].filter((ends) => ends.length > 0);
}

export const mainPath: Overlay = {
    label: "Main path",
    about: "The way from the start to the goal",
    applies: (level) => waysOf(level).length > 0,
    draw(level) {
        const ends = waysOf(level).flat();
        const edge = Object.assign(lines(ends, COLORS.ink, 6), { renderOrder: 9 });
        return { object: group(edge, lines(ends, COLORS.yellow, 3)), legend: [[COLORS.yellow, "main path"]] };
    },
};

/** The two strokes of an arrow's head, half way along the lane. */
function arrowOn(points: Vector3[], width: number): Vector3[] {
    const middle = Math.floor(points.length / 2);
    if (middle === 0 || points[0].distanceTo(points[points.length - 1]) < LONG_LANE) return [];
    const tip = points[middle].clone().lerp(points[middle - 1], 0.5);
    const back = points[middle - 1].clone().sub(points[middle]).setLength(width * 0.7);
    return [-0.6, 0.6].flatMap((angle) => [tip, back.clone().applyAxisAngle(new Vector3(0, 1, 0), angle).add(tip)]);
}

function laneEnds({ points: numbers, type, width }: Roads["lanes"][number]): Vector3[] {
    const points = Array.from({ length: numbers.length / 3 }, (_, index) => new Vector3().fromArray(numbers, 3 * index));
    for (const point of points) point.y += LANE_RISE;
    return [...joined(points), ...(type === "driving" ? arrowOn(points, width) : [])];
}

export const lanes: Overlay = {
    label: "Lanes",
    about: "Where traffic drives and people walk",
    applies: (level) => Boolean(level.facts.roads?.lanes.length),
    draw(level) {
        const object = group();
        const legend: Key[] = [];
        for (const [type, color] of [["sidewalk", COLORS.pink], ["driving", COLORS.cyan]]) {
            const ends = (level.facts.roads?.lanes ?? []).filter((lane) => lane.type === type).flatMap(laneEnds);
            object.add(lines(ends, color, 1.5, true));
            if (ends.length) legend.push([color, type]);
        }
        return { object, legend };
    },
};
