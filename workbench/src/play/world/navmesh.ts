// Finds paths over the triangles of an exported navmesh.
import { type BufferAttribute, Triangle, Vector3 } from "three";

/** Metres. Points this near are the same. */
const WELD = 0.01;
/** Metres by which the edges of neighbouring tiles may differ in height. */
const SEAM = 0.6;
/** Metres from the navmesh within which a point counts as on it. */
const REACH = 2.5;

interface Cell {
    triangle: Triangle;
    middle: Vector3;
    radius: number;
    doors: Door[];
}

/** The ends are named as they are seen on the way through to `to`. */
interface Door {
    to: Cell;
    left: Vector3;
    right: Vector3;
}

interface Edge {
    cell: Cell;
    ends: [Vector3, Vector3];
}

/** Positive if `point` is to the left of the way from `from` to `to`, seen from above. */
function leftness(from: Vector3, to: Vector3, point: Vector3): number {
    return (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z);
}

function join(one: Cell, other: Cell, [first, second]: [Vector3, Vector3]): void {
    const [left, right] = leftness(one.middle, first, second) > 0 ? [second, first] : [first, second];
    one.doors.push({ to: other, left, right });
    other.doors.push({ to: one, left: right, right: left });
}

/** Joins the cells that share an edge, and gives the edges that are left. */
function joinShared(cells: Cell[]): Edge[] {
    const open = new Map<string, Edge>();
    for (const cell of cells) {
        const { a, b, c } = cell.triangle;
        for (const ends of [[a, b], [b, c], [c, a]] as Edge["ends"][]) {
            const key = ends.map((end) => end.clone().divideScalar(WELD).round().toArray().join()).sort().join();
            const mate = open.get(key);
            if (mate) join(cell, mate.cell, ends);
            if (!open.delete(key)) open.set(key, { cell, ends });
        }
    }
    return [...open.values()];
}

/** Tiles are meshed apart, so along their borders edges overlap without sharing corners. */
function joinTiles(edges: Edge[], across: "x" | "z", along: "x" | "z"): void {
    const border = edges.filter(({ ends }) => Math.abs(ends[0][across] - ends[1][across]) < WELD);
    border.sort((one, other) => one.ends[0][across] - other.ends[0][across]);
    const pointAt = ({ ends: [from, to] }: Edge, place: number): Vector3 => from.clone().lerp(to, (place - from[along]) / (to[along] - from[along]));
    border.forEach((one, index) => {
        for (let next = index + 1; next < border.length && border[next].ends[0][across] - one.ends[0][across] < WELD; next++) {
            const other = border[next];
            const spans = [one, other].map(({ ends }) => ends.map((end) => end[along]));
            const low = Math.max(...spans.map((span) => Math.min(...span)));
            const high = Math.min(...spans.map((span) => Math.max(...span)));
            const middle = (low + high) / 2;
            if (high - low > WELD && Math.abs(pointAt(one, middle).y - pointAt(other, middle).y) < SEAM)
                join(one.cell, other.cell, [pointAt(one, low), pointAt(one, high)]);
        }
    });
}

/** The corners of a string that is pulled tight through the doors. */
function pullTight(from: Vector3, doors: Omit<Door, "to">[], to: Vector3): Vector3[] {
    const all = [...doors, { left: to, right: to }];
    const corners = [from];
    let sides = { left: { point: from, index: -1 }, right: { point: from, index: -1 } };
    for (let index = 0; index < all.length; index++) {
        const apex = corners[corners.length - 1];
        for (const [side, opposite, sign] of [["left", "right", 1], ["right", "left", -1]] as const) {
            const point = all[index][side];
            if (sign * leftness(apex, sides[side].point, point) > 0) continue;
            if (sign * leftness(apex, sides[opposite].point, point) >= 0) {
                sides[side] = { point, index };
                continue;
            }
            const corner = sides[opposite];
            corners.push(corner.point);
            sides = { left: corner, right: corner };
            index = corner.index;
            break;
        }
    }
    return [...corners, to];
}

export class Navmesh {
    readonly triangles: Triangle[] = [];
    private readonly cells: Cell[];

    /** Takes three corners a triangle. */
    constructor(corners: BufferAttribute) {
        for (let first = 0; first < corners.count; first += 3)
            this.triangles.push(new Triangle().setFromAttributeAndIndices(corners, first, first + 1, first + 2));
        this.cells = this.triangles.map((triangle) => {
            const middle = triangle.getMidpoint(new Vector3());
            const radius = Math.max(...[triangle.a, triangle.b, triangle.c].map((corner) => corner.distanceTo(middle)));
            return { triangle, middle, radius, doors: [] };
        });
        const edges = joinShared(this.cells);
        joinTiles(edges, "x", "z");
        joinTiles(edges, "z", "x");
    }

    nearest(point: Vector3): Vector3 | undefined {
        return this.find(point)?.point;
    }

    /** Points to walk between, both ends included; nothing if there is no way shorter than `limit` metres. */
    path(from: Vector3, to: Vector3, limit: number = Infinity): Vector3[] | undefined {
        const [start, end] = [this.find(from), this.find(to)];
        if (!start || !end) return undefined;
        interface Visit {
            cell: Cell;
            point: Vector3;
            walked: number;
            estimate: number;
            came?: { door: Door; visit: Visit };
        }
        const open: Visit[] = [{ ...start, walked: 0, estimate: 0 }];
        const done = new Set<Cell>();
        while (open.length) {
            const least = open.reduce((best, each, index) => (each.estimate < open[best].estimate ? index : best), 0);
            const [visit] = open.splice(least, 1);
            if (visit.estimate > limit) break;
            if (visit.cell === end.cell) {
                const doors: Door[] = [];
                for (let came = visit.came; came; came = came.visit.came) doors.push(came.door);
                return pullTight(start.point, doors.reverse(), end.point);
            }
            if (done.has(visit.cell)) continue;
            done.add(visit.cell);
            for (const door of visit.cell.doors.filter((each) => !done.has(each.to))) {
                const point = door.left.clone().lerp(door.right, 0.5);
                const walked = visit.walked + point.distanceTo(visit.point);
                open.push({ cell: door.to, point, walked, estimate: walked + point.distanceTo(end.point), came: { door, visit } });
            }
        }
        return undefined;
    }

    private find(near: Vector3): { cell: Cell; point: Vector3 } | undefined {
        let best;
        let gap = REACH;
        for (const cell of this.cells) {
            if (cell.middle.distanceToSquared(near) > (cell.radius + gap) ** 2) continue;
            const point = cell.triangle.closestPointToPoint(near, new Vector3());
            if (point.distanceTo(near) < gap) [best, gap] = [{ cell, point }, point.distanceTo(near)];
        }
        return best;
    }
}
