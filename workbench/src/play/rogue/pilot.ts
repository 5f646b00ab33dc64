// A scripted player of the roguelike. It follows the guide, shoots what it sees, and jumps where the floor ends.
import { MathUtils, type Vector3 } from "three";
import { IDLE, type Input, STEP } from "../world/simulation";
import { EYE_HEIGHT } from "../world/walker";
import type { Enemy } from "./enemy";
import type { Rogue } from "./rogue";

/** Radians a step: a brisk hand on a mouse. */
const TURN = 6 * STEP;
/** Radians to either side that it tries, in turn, when something is in the way. */
const SWERVES = [0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3];
const REPLAN_SECONDS = 0.3;

export class RoguePilot {
    private path: Vector3[] = [];
    private planned = -Infinity;
    private foe?: Enemy;
    private hasCrossedGap = false;
    private stalled = 0;

    constructor(private readonly game: Rogue) {}

    readonly play = (): Input => {
        const { player, time } = this.game;
        if (time - this.planned > REPLAN_SECONDS && player.floor) this.plan();
        const gapTo = (point: Vector3): number => point.clone().sub(player.position).projectOnPlane(player.up).length();
        while (this.path.length > 1 && gapTo(this.path[0]) < (player.floor ? 0.35 : 1)) this.path.shift();
        const next = this.path[0] ?? this.game.objective.position;
        const foe = this.foe && this.foe.health > 0 ? this.foe : undefined;
        const bearing = player.bearingOf(foe?.position ?? next);
        const rise = foe ? foe.middle.sub(player.above(EYE_HEIGHT)).normalize().dot(player.up) : -0.08;
        return {
            ...IDLE,
            ...(foe && player.floor ? this.dodge(foe) : this.head(next)),
            turn: MathUtils.clamp(bearing * (foe ? 0.4 : 0.12), -TURN, TURN),
            tilt: (Math.asin(rise) - player.pitch) * 0.1,
            fire: Boolean(foe) && Math.abs(bearing) < 0.1,
        };
    };

    private plan(): void {
        const { player, enemies, pickups, run, level, canSee } = this.game;
        const gap = (point: Vector3): number => point.distanceTo(player.position);
        const range = Math.min(18, 0.8 * (run.guns[0]?.range ?? 0));
        this.planned = this.game.time;
        this.foe = enemies
            .filter((enemy) => gap(enemy.position) < range)
            .filter((enemy) => canSee(player.above(EYE_HEIGHT - 0.15).addScaledVector(player.right, 0.12), enemy.middle))
            .sort((one, other) => gap(one.position) - gap(other.position))[0];
        const prize = pickups.find(({ kind, spot }) => gap(spot.position) < 7 && (kind === "gun" || (kind === "heart" && run.health < 85)));
        const detour = prize && canSee(player.above(1), prize.spot.position.clone().add(player.up)) && level.navmesh?.path(player.position, prize.spot.position, 12);
        this.path = (detour || this.game.guide()).slice(1);
    }

    /** Sidesteps, and backs away from what is close, as far as there is floor. */
    private dodge(foe: Enemy): Partial<Input> {
        const { player, time } = this.game;
        const forward = foe.position.distanceTo(player.position) < 5 ? -1 : 0.15;
        const right = Math.sin(time * 4) > 0 ? 0.6 : -0.6;
        const way = player.right.multiplyScalar(right).addScaledVector(player.forward, forward).normalize();
        return [0.6, 1.3].every((far) => player.hasFloorAt(way.clone().multiplyScalar(far))) ? { forward, right } : {};
    }

    private head(next: Vector3): Partial<Input> {
        const { player } = this.game;
        this.stalled = player.velocity.clone().projectOnPlane(player.up).length() < 1 ? this.stalled + STEP : Math.max(this.stalled - STEP / 2, 0);
        const isStuck = this.stalled > 0.3;
        const wayOf = (angle: number): Vector3 => player.forward.clone().applyAxisAngle(player.up, -angle);
        const reach = Math.min(next.distanceTo(player.position), 1.5);
        const side = Math.sign(Math.sin(this.game.time / 2));
        const bearings = (isStuck ? [1.3] : SWERVES).map((swerve) => player.bearingOf(next) + side * swerve);
        const bearing = bearings.find((angle) => this.isOpen(wayOf(angle).multiplyScalar(reach))) ?? bearings[0];
        const way = wayOf(bearing);
        const hasFloorAhead = (metres: number): boolean => player.hasFloorAt(way.clone().multiplyScalar(metres));
        this.hasCrossedGap = !player.floor && (this.hasCrossedGap || !hasFloorAhead(0));
        if (this.hasCrossedGap && hasFloorAhead(0) && hasFloorAhead(0.5)) return {};
        return { forward: Math.cos(bearing), right: Math.sin(bearing), jump: Boolean(player.floor) && (isStuck || !hasFloorAhead(0.3)) };
    }

    private isOpen(offset: Vector3): boolean {
        const { player, level } = this.game;
        const shoulder = offset.clone().cross(player.up).setLength(0.25);
        const feelers = [player.above(1.3).add(shoulder), player.above(1.3).sub(shoulder), player.above(0.9)];
        return feelers.every((from) => level.solid.isClear(from, from.clone().add(offset)));
    }
}
