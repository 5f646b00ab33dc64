// Three laps of a circuit, against cars that follow its waypoints.
import { Car } from "../world/car";
import { type Level, onFloor } from "../world/level";
import type { Route, Spot } from "../world/route";
import { IDLE, type Input, Simulation, STEP } from "../world/simulation";
import { driveAlong } from "./driver";

export const LAPS = 3;
/** Seconds. */
export const COUNTDOWN = 3;
const STUCK_SECONDS = 2.5;
/** Of the top speed, from the front of the grid to the back. The player starts last. */
const PACES = [0.95, 0.91, 0.87, 1];
/** Metres. */
const [PAD_SPACING, GRID_SPACING, WIDEST] = [150, 4, 8];

export interface Racer {
    car: Car;
    /** Metres along the route, counting on from lap to lap. */
    along: number;
    /** Metres to the right of the route. */
    lane: number;
    pace: number;
    /** Seconds that it has tried to go and has not. */
    stalled: number;
    /** The time at which it ended each lap. */
    laps: number[];
}

function beside({ position, forward, up }: Spot, metres: number): Spot {
    return { position: position.clone().addScaledVector(forward.clone().cross(up), metres), forward, up };
}

/** Metres from the route to a wall or an edge, along most of it. */
function measureHalfWidth(level: Level, route: Route): number {
    const widths = Array.from({ length: 40 }, (_, index) => {
        const spot = route.at((index / 40) * route.length);
        const knee = (each: Spot): Spot["position"] => each.position.clone().addScaledVector(each.up, 0.5);
        const isOpen = (other: Spot): boolean => Boolean(onFloor(level, other, 1)) && level.solid.isClear(knee(spot), knee(other));
        let width = 0;
        while (width < WIDEST && isOpen(beside(spot, width + 0.5)) && isOpen(beside(spot, -width - 0.5))) width += 0.5;
        return width;
    });
    return widths.sort((one, other) => one - other)[10];
}

export class Race extends Simulation {
    readonly racers: Racer[];
    readonly player: Racer;
    /** Each boosts the car that crosses it. */
    readonly pads: Spot[] = [];
    /** Metres along the route. */
    private readonly line: number;
    private readonly halfWidth: number;

    constructor(
        readonly level: Level,
        readonly route: Route,
    ) {
        super();
        const start = level.markers.find(({ type }) => type === "start");
        this.line = start ? route.locate(start.position) : 0;
        this.halfWidth = measureHalfWidth(level, route);
        const lane = Math.max(Math.min(this.halfWidth - 2, 0.35 * this.halfWidth), 0);
        this.racers = PACES.map((pace, index) => {
            const [along, side] = [this.line - 1 - GRID_SPACING * index, index % 2 ? lane : -lane];
            return { car: new Car(level, beside(route.at(along), side)), along, lane: side, pace, stalled: 0, laps: [] };
        });
        this.player = this.racers[PACES.length - 1];
        for (let along = PAD_SPACING / 2; along < route.length - 30; along += PAD_SPACING)
            this.pads.push(beside(route.at(this.line + along), this.pads.length % 2 ? lane : -lane));
    }

    /** From 1. */
    get place(): number {
        const finish = ({ laps }: Racer): number => laps[LAPS - 1] ?? Infinity;
        const { player } = this;
        return 1 + this.racers.filter((other) => finish(other) < finish(player) || (finish(other) === finish(player) && other.along > player.along)).length;
    }

    /** Seconds that each of the player's laps took. */
    get lapTimes(): number[] {
        return this.player.laps.map((ended, index, all) => ended - (all[index - 1] ?? COUNTDOWN));
    }

    /** What a scripted driver would do in a racer's seat. It pulls out to pass, and eases off far ahead of the player. */
    script(racer: Racer): Input {
        const { car, along, pace } = racer;
        const isInWay = (other: Racer): boolean => other.lane === racer.lane && other.along > along && other.along - along < 9;
        const isBeside = (other: Racer): boolean => other.lane !== racer.lane && Math.abs(other.along - along) < 4;
        const lane = this.racers.some(isInWay) && !this.racers.some(isBeside) ? -racer.lane : racer.lane;
        return driveAlong(this.route, car, along, lane, along - this.player.along > 40 ? 0.72 * pace : pace);
    }

    protected advance(input: Input): void {
        if (this.time < COUNTDOWN + 0.5 && this.time % 1 < STEP) this.tell("beep");
        for (const racer of this.racers) this.move(racer, this.time < COUNTDOWN ? IDLE : racer === this.player ? input : this.script(racer));
        if (this.player.laps.length >= LAPS) this.end(this.place === 1 ? "won" : "lost");
    }

    private move(racer: Racer, input: Input): void {
        const { car } = racer;
        const isPlayer = racer === this.player;
        let impact = 0;
        for (const other of this.racers) if (other !== racer) impact += car.bounceOff(other.car.position, other.car.velocity);
        impact += car.drive(input);
        if (isPlayer && impact > 3) this.tell("bump", car.above(0.4));
        if (this.pads.some((pad) => pad.position.distanceTo(car.position) < 2)) {
            if (isPlayer && car.freeBoost <= 0) this.tell("prize");
            car.freeBoost = 0.8;
        }

        // Only nearby waypoints count, so no short cut gains anything.
        const along = this.route.locate(car.position, racer.along, 12);
        const isAstray = this.route.at(along).position.distanceTo(car.position) > 2 * this.halfWidth + 12;
        racer.stalled = input.forward > 0 && car.speed < 2 ? racer.stalled + STEP : 0;
        if (car.floor) racer.along = along;
        if (input.swap || car.isLost || isAstray || racer.stalled > STUCK_SECONDS) {
            car.moveTo(this.route.at(racer.along));
            racer.stalled = 0;
            if (isPlayer) this.tell("hurt", undefined, "Back on the track");
        }
        if (racer.along - this.line < (racer.laps.length + 1) * this.route.length) return;
        racer.laps.push(this.time);
        if (isPlayer && racer.laps.length < LAPS) this.tell("prize", undefined, racer.laps.length === LAPS - 1 ? "Last lap" : `Lap ${racer.laps.length + 1}`);
    }
}
