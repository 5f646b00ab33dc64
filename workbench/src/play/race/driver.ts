// A scripted driver, who follows the waypoints with a player's controls.
import { MathUtils } from "three";
import { type Car, TOP_SPEED } from "../world/car";
import type { Route } from "../world/route";
import { IDLE, type Input } from "../world/simulation";

/** Radians a second that it trusts the car to turn. */
const AGILITY = 1.3;

/** `lane` is metres to the right of the route, and `pace` a share of the top speed. */
export function driveAlong(route: Route, car: Car, along: number, lane: number, pace: number): Input {
    const speed = Math.max(car.speed, 0);
    const aim = route.at(along + 4 + 0.3 * speed);
    const bearing = car.bearingOf(aim.position.addScaledVector(aim.forward.clone().cross(aim.up), lane));
    const bends = [0, 0.3, 0.6, 0.9].map((seconds) => {
        const [from, to] = [0, 6].map((more) => route.at(along + seconds * speed + more));
        return Math.abs(to.forward.dot(from.forward.cross(from.up))) / 6;
    });
    const safeSpeed = (AGILITY * pace) / Math.max(...bends);
    const isTooFast = speed > Math.max(safeSpeed, 5) || (Math.abs(bearing) > 0.7 && speed > 8);
    return {
        ...IDLE,
        forward: isTooFast ? -0.6 : pace,
        steer: MathUtils.clamp(3.5 * bearing, -1, 1),
        boost: safeSpeed > 2 * TOP_SPEED && Math.abs(bearing) < 0.1,
    };
}
