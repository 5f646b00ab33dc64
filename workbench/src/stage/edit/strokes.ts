// A brush's strokes, as the `strokes` of a terrain's scatter entry.
import type { Facts } from "../../service/types";
import { listAt } from "./pins";

export type Stroke = { points: [x: number, z: number][]; radius: number; weight: number };

/** What the option allows a stroke. */
const MOST_POINTS = 1000;
/** Points are this share of the radius apart, which keeps a recipe short and a curve round. */
const SPACING = 0.4;

export function strokesOf(facts: Facts, entry: number): Stroke[] {
    return listAt<Stroke>(facts.saved.plan.options, "scatter", entry, "strokes");
}

/** Is false if the place adds nothing. */
export function extendStroke({ points, radius }: Stroke, x: number, z: number): boolean {
    const last = points.at(-1);
    if (points.length === MOST_POINTS || (last && Math.hypot(x - last[0], z - last[1]) < SPACING * radius)) return false;
    const digits = radius < 10 ? 2 : 0;
    points.push([Number(x.toFixed(digits)), Number(z.toFixed(digits))]);
    return true;
}
