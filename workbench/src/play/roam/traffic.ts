// Cars that keep to a town's lanes, turn at random, and wait for what is in front of them.
import { Vector3 } from "three";
import type { Roads } from "../../service/types";
import { type Route, routeThrough, type Spot } from "../world/route";
import { easing, STEP } from "../world/simulation";

const MOST_VEHICLES = 120;
/** Metres of lane for each vehicle. */
const ROOM = 200;
/** Metres a second. */
const CRUISE = 11;

export interface Vehicle extends Spot {
    velocity: Vector3;
    lane: number;
    along: number;
    speed: number;
}

export class Traffic {
    readonly vehicles: Vehicle[] = [];
    /** By the index of a lane; only those for driving. */
    readonly lanes = new Map<number, Route>();

    constructor(
        private readonly roads: Roads,
        private readonly random: () => number,
    ) {
        roads.lanes.forEach(({ type, points }, index) => {
            const line = Array.from({ length: points.length / 3 }, (_, point) => new Vector3().fromArray(points, 3 * point));
            if (type === "driving" && line.length > 1) this.lanes.set(index, routeThrough(line));
        });
        const total = [...this.lanes.values()].reduce((sum, { length }) => sum + length, 0);
        const spacing = Math.max(ROOM, total / MOST_VEHICLES);
        let along = spacing / 2;
        for (const [lane, route] of this.lanes) {
            for (; along < route.length; along += spacing) this.vehicles.push({ ...route.at(along), velocity: new Vector3(), lane, along, speed: 0 });
            along -= route.length;
        }
    }

    advance(player: Vector3): void {
        for (const vehicle of this.vehicles) {
            const ahead = vehicle.position.clone().addScaledVector(vehicle.forward, 5);
            const isInWay = (position: Vector3): boolean => position.distanceToSquared(ahead) < 2.5 ** 2;
            // Crossing traffic is not waited for, as two would wait for each other for ever.
            const isHeld = isInWay(player) || this.vehicles.some((other) => isInWay(other.position) && other.forward.dot(vehicle.forward) > 0.8);
            vehicle.speed += ((isHeld ? 0 : CRUISE) - vehicle.speed) * easing(isHeld ? 6 : 1);
            vehicle.along += vehicle.speed * STEP;
            let route = this.lanes.get(vehicle.lane) as Route;
            if (vehicle.along > route.length) {
                const ways = this.roads.lanes[vehicle.lane].next.filter((lane) => this.lanes.has(lane));
                vehicle.along -= route.length;
                vehicle.lane = ways[Math.floor(this.random() * ways.length)] ?? vehicle.lane;
                route = this.lanes.get(vehicle.lane) as Route;
            }
            Object.assign(vehicle, route.at(vehicle.along));
            vehicle.velocity.copy(vehicle.forward).multiplyScalar(vehicle.speed);
        }
    }
}
