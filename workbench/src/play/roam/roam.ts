// A tour of a terrain or a town, by car or on foot, from one beacon to the next.
import { Vector3 } from "three";
import type { Roads } from "../../service/types";
import { Car } from "../world/car";
import { type Level, UP } from "../world/level";
import type { Spot } from "../world/route";
import { type Input, randomStream, Simulation } from "../world/simulation";
import { Walker } from "../world/walker";
import { Traffic } from "./traffic";

const BEACONS = 8;
const SAMPLES = 16;
/** Metres. */
const [BEACON_REACH, LEG, DRAUGHT] = [6, 120, 0.35];

/** Dry, gentle ground on a grid over the level. Where there is none, any ground. */
function openGround({ solid, seaLevel }: Level, random: () => number): Spot[] {
    const size = solid.bounds.getSize(new Vector3());
    const middle = solid.bounds.getCenter(new Vector3());
    // Each neighbourhood that is sampled has to be prepared, so on a large terrain the tour keeps to the middle.
    const [width, length] = [size.x, size.z].map((side) => Math.min(0.9 * side, 640));
    const hits = Array.from({ length: SAMPLES * SAMPLES }, (_, index) => {
        const [across, along] = [index % SAMPLES, Math.floor(index / SAMPLES)].map((cell) => (cell + random()) / SAMPLES - 0.5);
        const from = new Vector3(middle.x + across * width, solid.bounds.max.y + 1, middle.z + along * length);
        return solid.cast(from, new Vector3(0, -1, 0), size.y + 2) ?? [];
    }).flat();
    const isOpen = (point: Vector3): boolean => Boolean(solid.cast(point.clone().add(new Vector3(2, 1, 2)), new Vector3(0, -1, 0), 2.5));
    const good = hits.filter(({ point, normal }) => point.y > seaLevel + 1 && normal.y > 0.93 && isOpen(point));
    return (good.length > 1 ? good : hits).map(({ point }) => ({ position: point.setY(Math.max(point.y, seaLevel)), forward: new Vector3(0, 0, -1), up: UP.clone() }));
}

/** The start, and then places that are each about a leg from the last and clear of the others. */
function planTour(spots: Spot[], first: Spot): Spot[] {
    const tour = [first];
    const cost = ({ position }: Spot): number =>
        Math.abs(position.distanceTo(tour[tour.length - 1].position) - LEG) +
        tour.reduce((sum, other) => sum + 2 * Math.max(0.7 * LEG - position.distanceTo(other.position), 0), 0);
    while (tour.length <= BEACONS) {
        const left = spots.filter((spot) => !tour.includes(spot));
        if (left.length === 0) break;
        tour.push(left.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best)));
    }
    return tour;
}

export class Roam extends Simulation {
    readonly car: Car;
    /** Only while the player is on foot. */
    walker?: Walker;
    readonly beacons: Spot[];
    readonly traffic?: Traffic;
    found = 0;
    private checkpoint: Spot;

    /** Throws if there is no ground. */
    constructor(
        private readonly level: Level,
        roads?: Roads,
    ) {
        super();
        const random = randomStream(level.hash);
        const spawns = roads?.spawns.map(({ position, forward }) => ({ position: new Vector3(...position), forward: new Vector3(...forward), up: UP.clone() }));
        const spots = spawns?.length ? spawns : openGround(level, random);
        if (spots.length === 0) throw new Error('This level has no ground to stand on. Is its "mesh" turned off?');
        const [start, ...beacons] = planTour(spots, spots[Math.floor(random() * spots.length)]);
        if (spots !== spawns && beacons.length) start.forward = beacons[0].position.clone().sub(start.position);
        [this.checkpoint, this.beacons] = [start, beacons];
        this.car = new Car(level, start);
        this.traffic = roads && new Traffic(roads, random);
    }

    get body(): Car | Walker {
        return this.walker ?? this.car;
    }

    /** Finding the last beacon does not end it: the level is still there to be seen. */
    protected advance(input: Input): void {
        if (input.swap) this.changeOver();
        const { body, car, walker } = this;
        this.traffic?.advance(body.position);
        if (walker) walker.obey(input);
        else {
            const knocks = this.traffic?.vehicles.map((other) => car.bounceOff(other.position, other.velocity)) ?? [];
            if (Math.max(...knocks, car.drive(input)) > 4) this.tell("bump", car.above(0.4));
        }
        this.float();
        if (body.isLost) {
            body.moveTo(this.checkpoint);
            this.tell("hurt", undefined, "That was the edge of the world");
        }
        const beacon = this.beacons[this.found];
        if (!beacon || beacon.position.distanceTo(body.position) > BEACON_REACH) return;
        this.checkpoint = beacon;
        const isLast = ++this.found === this.beacons.length;
        this.tell(isLast ? "won" : "prize", beacon.position, isLast ? `All found, in ${Math.round(this.time)} seconds` : undefined);
    }

    /** The car comes to wherever the player has walked. */
    private changeOver(): void {
        const spot = { position: this.body.position.clone(), forward: this.body.forward.clone(), up: UP.clone() };
        if (this.walker) this.car.moveTo(spot);
        this.walker = this.walker ? undefined : new Walker(this.level, spot);
    }

    /** The sea bears a car or a swimmer as a floor would, and slows them. Tunnels under it stay dry. */
    private float(): void {
        const { body, level } = this;
        const surface = level.seaLevel - (this.walker ? 3 : 1) * DRAUGHT;
        const { min, max } = level.solid.bounds;
        const isOver = (["x", "z"] as const).every((axis) => body.position[axis] > min[axis] && body.position[axis] < max[axis]);
        if (body.position.y > surface + 0.02 || !isOver || level.solid.cast(body.above(1), UP, 7)) return;
        body.position.y = surface;
        body.velocity.setY(0).multiplyScalar(0.985);
        body.floor = { point: body.position.clone(), normal: UP.clone(), distance: 0 };
        body.airTime = 0;
    }
}
