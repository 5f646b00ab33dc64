// One floor of the roguelike: find the keys, get past the creatures, and reach the exit.
import { Line3, MathUtils, Vector3 } from "three";
import type { Level } from "../world/level";
import type { Spot } from "../world/route";
import { type Input, randomStream, Simulation, STEP } from "../world/simulation";
import { EYE_HEIGHT, Walker } from "../world/walker";
import type { Arsenal, Gun } from "./arsenal";
import { Enemy, type Rank, RANKS } from "./enemy";
import { Gate } from "./gate";
import { findPlaces, huddle, type Places } from "./places";

export const FULL_HEALTH = 100;
const [HEART, FALL_DAMAGE] = [20, 10];
const HOLSTERS = 3;
const RELOAD_SECONDS = 1.1;
/** Metres a second. */
const [SHOT_SPEED, SPIT_SPEED] = [60, 12];

/** What the player takes from one floor to the next. The first gun is the one in hand. */
export interface Run {
    floor: number;
    health: number;
    score: number;
    guns: Gun[];
}

export type Pickup = { spot: Spot } & ({ kind: "gun"; gun: Gun } | { kind: "key"; name: string } | { kind: "heart" });

export interface Shot {
    position: Vector3;
    velocity: Vector3;
    damage: number;
    /** Seconds left. */
    life: number;
    isHostile: boolean;
}

export function newRun(): Run {
    return { floor: 1, health: FULL_HEALTH, score: 0, guns: [] };
}

export class Rogue extends Simulation {
    readonly player: Walker;
    readonly places: Places;
    readonly gates: Gate[];
    readonly keys = new Set<string>();
    pickups: Pickup[];
    enemies: Enemy[];
    shots: Shot[] = [];
    /** Shots fired since the last reload, and seconds until the next can be. */
    spent = 0;
    cooling = 0;
    private readonly random: () => number;

    constructor(
        readonly level: Level,
        { guns, breeds }: Arsenal,
        readonly run: Run,
    ) {
        super();
        const places = (this.places = findPlaces(level));
        this.random = randomStream(level.hash);
        this.player = new Walker(level, places.start);
        this.gates = level.markers.filter(({ type }) => type === "gate").map((marker) => new Gate(marker));
        this.pickups = [
            ...level.markers.filter(({ type }) => type === "key").map((spot): Pickup => ({ kind: "key", spot, name: spot.name })),
            ...places.guns.slice(0, guns.length).map((spot, index): Pickup => ({ kind: "gun", spot, gun: guns[index] })),
        ];
        const hatch = (spot: Spot, kind: number, rank: Rank): Enemy => new Enemy(level, spot, breeds[kind % breeds.length], rank, 0.85 + 0.15 * run.floor);
        this.enemies = places.lairs.flatMap((lair, kind) =>
            huddle(level, lair, Math.min(2 + Math.floor((run.floor - 1 + (kind % 2) * 2) / 2), 5)).map((spot, index) =>
                hatch(spot, kind, index === 1 && kind % 3 !== 0 ? "spitter" : "biter"),
            ),
        );
        if (places.exit.position.distanceTo(places.start.position) > 20) this.enemies.push(hatch(places.exit, run.floor, "queen"));
    }

    /** The next key, or the exit. A level lists its keys in the order in which they can be reached. */
    get objective(): Spot {
        return this.pickups.find(({ kind }) => kind === "key")?.spot ?? this.places.exit;
    }

    get isReloading(): boolean {
        return this.spent >= (this.run.guns[0]?.ammo ?? Infinity);
    }

    /** Points that lead to the objective: over the navmesh, or where that has no way, along the waypoints. */
    guide(): Vector3[] {
        const [from, to] = [this.player.position, this.objective.position];
        const path = this.level.navmesh?.path(from, to);
        if (path) return path;
        const { way } = this.places;
        const [here, there] = [way.locate(from), way.locate(to)];
        const margin = 1.5 * Math.sign(there - here);
        const between = (Math.abs(there - here) > 3 ? way.between(here + margin, there - margin) : []).map(({ position }) => position);
        return [from.clone(), ...between, to];
    }

    readonly canSee = (from: Vector3, to: Vector3): boolean => !this.gates.some((gate) => gate.isBetween(from, to)) && this.level.solid.isClear(from, to);

    protected advance(input: Input): void {
        const { player } = this;
        player.obey(input);
        if (player.isLost) {
            player.rescue();
            this.hurt(FALL_DAMAGE);
        }
        this.handleGun(input);
        for (const enemy of this.enemies) if (enemy.hunt(player, this.enemies, this.canSee)) this.attack(enemy);
        this.shots = this.shots.filter((shot) => this.fly(shot));
        this.enemies = this.enemies.filter((enemy) => enemy.health > 0 && !enemy.isLost);
        this.pickups = this.pickups.filter((pickup) => pickup.spot.position.distanceTo(player.position) > 1.6 || !this.take(pickup));
        for (const gate of this.gates) this.guard(gate);
        if (this.run.health <= 0) this.end("lost");
        else if (player.position.distanceTo(this.places.exit.position) < 1.5) this.end("won");
    }

    private handleGun(input: Input): void {
        const { guns } = this.run;
        if (input.swap && guns.length > 1) this.draw(guns.pop() as Gun);
        if ((this.cooling -= STEP) > 0) return;
        if (this.isReloading) this.spent = 0;
        const [gun] = guns;
        if (!gun || !input.fire) return;
        this.cooling = ++this.spent >= gun.ammo ? RELOAD_SECONDS : 1 / gun.rate;
        const aim = this.aim();
        const pellets = Math.ceil(gun.scatter / 4) || 1;
        for (let pellet = 0; pellet < pellets; pellet++) {
            const stray = new Vector3(this.random(), this.random(), this.random()).subScalar(0.5);
            const velocity = stray.multiplyScalar(MathUtils.degToRad(gun.scatter)).add(aim).setLength(SHOT_SPEED);
            const position = this.player.above(EYE_HEIGHT - 0.15).addScaledVector(this.player.right, 0.12);
            this.shots.push({ position, velocity, damage: gun.damage / pellets, life: gun.range / SHOT_SPEED, isHostile: false });
        }
        this.tell("shot");
    }

    private draw(gun: Gun): void {
        this.run.guns.unshift(gun);
        this.run.guns.splice(HOLSTERS);
        [this.spent, this.cooling] = [0, 0.3];
    }

    /** At the nearest enemy that is straight ahead, however high or low, so that the keys alone are enough to play. */
    private aim(): Vector3 {
        const { player } = this;
        const eye = player.above(EYE_HEIGHT - 0.15);
        const ahead = this.enemies
            .map((enemy) => ({ enemy, offset: enemy.middle.sub(eye) }))
            .filter(({ enemy, offset }) => Math.abs(player.bearingOf(enemy.position)) < 0.04 + enemy.radius / offset.length())
            .filter(({ enemy, offset }) => offset.angleTo(player.gaze) < 0.9 && this.canSee(eye, enemy.middle))
            .sort((one, other) => one.offset.lengthSq() - other.offset.lengthSq());
        return ahead[0]?.offset.normalize() ?? player.gaze;
    }

    private attack(enemy: Enemy): void {
        const { reach, damage } = RANKS[enemy.rank];
        const offset = this.player.above(1.1).sub(enemy.middle);
        if (enemy.rank === "biter") {
            enemy.velocity.addScaledVector(enemy.forward, 9);
            if (offset.length() < reach + 0.3) this.hurt(damage);
            return;
        }
        for (const angle of enemy.rank === "queen" ? [-0.3, 0, 0.3] : [0]) {
            const velocity = offset.clone().applyAxisAngle(enemy.up, angle).setLength(SPIT_SPEED);
            this.shots.push({ position: enemy.middle, velocity, damage, life: 3, isHostile: true });
        }
    }

    /** Is false once the shot is spent. */
    private fly(shot: Shot): boolean {
        const leg = new Line3(shot.position.clone(), shot.position.addScaledVector(shot.velocity, STEP));
        const passes = (point: Vector3, radius: number): boolean => leg.closestPointToPoint(point, true, new Vector3()).distanceTo(point) < radius;
        if (shot.isHostile && passes(this.player.above(1.1), 0.6)) {
            this.hurt(shot.damage);
            return false;
        }
        const victim = shot.isHostile ? undefined : this.enemies.find((enemy) => enemy.health > 0 && passes(enemy.middle, enemy.radius));
        if (victim) this.wound(victim, shot);
        else if (!this.canSee(leg.start, leg.end)) this.tell("miss", leg.start);
        else return (shot.life -= STEP) > 0;
        return false;
    }

    private wound(enemy: Enemy, shot: Shot): void {
        enemy.health -= shot.damage;
        [enemy.unhurt, enemy.isAwake] = [0, true];
        enemy.velocity.add(shot.velocity.clone().projectOnPlane(enemy.up).setLength(Math.min(shot.damage, 50) / enemy.radius / 7));
        this.tell(enemy.health > 0 ? "hit" : "kill", enemy.middle);
        if (enemy.health > 0) return;
        this.run.score += RANKS[enemy.rank].score;
        if (enemy.rank === "queen" || this.random() < 0.35) this.pickups.push({ kind: "heart", spot: enemy });
    }

    private hurt(damage: number): void {
        this.run.health = Math.max(this.run.health - damage, 0);
        this.tell("hurt");
    }

    /** Is false if the player has no use for it yet. */
    private take(pickup: Pickup): boolean {
        const at = pickup.spot.position.clone().add(pickup.spot.up);
        if (pickup.kind === "key") {
            this.keys.add(pickup.name);
            this.tell("prize", at, "You have a key");
        } else if (pickup.kind === "gun") {
            const { name, damage, rate, range } = pickup.gun;
            this.draw(pickup.gun);
            this.tell("prize", at, `${name}: ${damage} damage, ${rate} shots a second, ${range} m`);
        } else {
            if (this.run.health >= FULL_HEALTH) return false;
            this.run.health = Math.min(this.run.health + HEART, FULL_HEALTH);
            this.tell("prize", at);
        }
        return true;
    }

    private guard(gate: Gate): void {
        const { position, name, width } = gate.marker;
        if (!gate.isShut) return;
        for (const body of [this.player, ...this.enemies.filter(({ isAwake }) => isAwake)]) gate.holdBack(body);
        if (!this.keys.has(name) || position.distanceTo(this.player.position) > width / 2 + 4) return;
        gate.opened = this.time;
        this.keys.delete(name);
        this.tell("gate", position, "The gate opens");
    }
}
