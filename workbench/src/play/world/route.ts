// A level's waypoints, as a curve that is measured in metres from its start.
import { Line3, MathUtils, Vector3 } from "three";

/** A place, and the way that one stands and faces there. */
export interface Spot {
    position: Vector3;
    forward: Vector3;
    up: Vector3;
}

export class Route {
    readonly length: number;
    private readonly spots: Spot[];
    private readonly distances = [0];

    constructor(
        readonly waypoints: Spot[],
        readonly isClosed: boolean,
    ) {
        this.spots = isClosed || waypoints.length === 1 ? [...waypoints, waypoints[0]] : waypoints;
        for (let index = 1; index < this.spots.length; index++)
            this.distances.push(this.distances[index - 1] + this.spots[index].position.distanceTo(this.spots[index - 1].position));
        this.length = this.distances[this.distances.length - 1];
    }

    /** A closed route goes round again, and an open one stops at its ends. */
    at(distance: number): Spot {
        const along = this.within(distance);
        const leg = this.legAt(along);
        const share = MathUtils.inverseLerp(this.distances[leg], this.distances[leg + 1], along);
        const mix = (key: keyof Spot): Vector3 => this.spots[leg][key].clone().lerp(this.spots[leg + 1][key], share);
        return { position: mix("position"), forward: mix("forward").normalize(), up: mix("up").normalize() };
    }

    /** How far along a point is. Only what is within `reach` of `near` counts, so a bridge is not taken for the road below. */
    locate(point: Vector3, near: number = this.length / 2, reach: number = this.length / 2): number {
        const legs = this.spots.length - 1;
        const from = this.isClosed ? near - reach : Math.max(near - reach, 0);
        let leg = this.legAt(this.within(from));
        let begins = from - (this.within(from) - this.distances[leg]);
        let best = { along: near, gap: Infinity };
        for (let tried = 0; tried <= legs && begins <= near + reach; tried++) {
            const line = new Line3(this.spots[leg].position, this.spots[leg + 1].position);
            const span = this.distances[leg + 1] - this.distances[leg];
            const share = span > 0 ? line.closestPointToPointParameter(point, true) : 0;
            const gap = line.at(share, new Vector3()).distanceToSquared(point);
            if (gap < best.gap) best = { along: begins + share * span, gap };
            begins += span;
            leg = (leg + 1) % legs;
            if (leg === 0 && !this.isClosed) break;
        }
        return best.along;
    }

    /** The waypoints that are passed, in order, between two distances along an open route. */
    between(from: number, to: number): Spot[] {
        const passed = this.waypoints.filter((_, index) => (this.distances[index] - from) * (this.distances[index] - to) < 0);
        return from < to ? passed : passed.reverse();
    }

    private within(distance: number): number {
        return this.isClosed ? MathUtils.euclideanModulo(distance, this.length) : MathUtils.clamp(distance, 0, this.length);
    }

    private legAt(along: number): number {
        let [low, high] = [0, this.spots.length - 2];
        while (low < high) {
            const middle = (low + high + 1) >> 1;
            if (this.distances[middle] <= along) low = middle;
            else high = middle - 1;
        }
        return low;
    }
}

/** A route along points, upright. */
export function routeThrough(points: Vector3[]): Route {
    const last = points.length - 1;
    const forwardAt = (index: number): Vector3 => points[Math.min(index + 1, last)].clone().sub(points[Math.max(index - 1, 0)]).normalize();
    return new Route(points.map((position, index) => ({ position, forward: forwardAt(index), up: new Vector3(0, 1, 0) })), false);
}
