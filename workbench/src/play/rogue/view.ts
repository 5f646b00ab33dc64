// Draws the roguelike through the player's eyes.
import { Fog, Group, IcosahedronGeometry, MathUtils, Mesh, MeshStandardMaterial, type Object3D, PointLight, Vector3 } from "three";
import { Lighting } from "../../scene/lighting";
import { disposeObjects } from "../../scene/load";
import type { Frame, Setting } from "../frame/game";
import { beam, blot, chevron, followingShadows, part } from "../frame/scenery";
import { type Speck, Swarm } from "../frame/swarm";
import { rotationOf } from "../world/body";
import { onFloor } from "../world/level";
import { type Route, routeThrough, type Spot } from "../world/route";
import { easing, STEP } from "../world/simulation";
import { EYE_HEIGHT } from "../world/walker";
import type { Gun } from "./arsenal";
import { type Enemy, RANKS, WIND_UP } from "./enemy";
import { EXIT_COLOR, exitModel, gateModel, heartModel, keyModel, LOCK_COLORS } from "./models";
import type { Pickup, Rogue } from "./rogue";

const CHEVRONS = 9;
const SPIT_COLOR = 0xa6ff2e;

function stand(model: Object3D, spot: Spot): Object3D {
    const holder = new Group().add(model);
    holder.position.copy(spot.position);
    holder.quaternion.copy(rotationOf(spot));
    return holder;
}

/** Seen from inside, smooth walls of one colour are a blur in which no corner or distance can be made out. */
function showFacets(root: Object3D): void {
    root.traverse((node) => {
        if (node instanceof Mesh && node.material instanceof MeshStandardMaterial && !node.material.map) node.material.flatShading = true;
    });
}

export class RogueView {
    readonly lighting: Lighting;
    private readonly models = new Map<object, Object3D>();
    private readonly hand = new Group();
    private readonly flash = part(new IcosahedronGeometry(0.13), 0xffe680, [0, 0.08, -0.62], 2);
    private readonly shots = new Swarm(new IcosahedronGeometry(1, 1), 200);
    private readonly trail = new Swarm(chevron(), CHEVRONS);
    private readonly followSun?: (point: Vector3) => void;
    private guide?: { route: Route; time: number };
    private held?: Gun;
    private recoil = 0;
    private lowered = 0;

    constructor(
        private readonly setting: Setting,
        private readonly game: Rogue,
    ) {
        const { scene, camera, viewport, level } = setting;
        const { lairs, start, exit } = game.places;
        const roofed = [start, exit, ...lairs].filter(({ position, up }) => level.solid.cast(position.clone().add(up), up, 15));
        const isIndoors = !level.hasSurfaceGravity && roofed.length > 0.6 * (lairs.length + 2);
        this.lighting = new Lighting(scene, viewport, isIndoors || level.hasSurfaceGravity ? "dusk" : "day");
        Object.assign(camera, { fov: 72, near: 0.05, far: isIndoors ? 70 : 400 });
        this.lighting.setFog(60, camera.far);
        if (isIndoors) {
            showFacets(level.root);
            scene.fog = new Fog(0x1c1236, 5, 55);
            scene.environmentIntensity = 0.6;
            this.lighting.sun.intensity = 0.7;
            camera.add(new PointLight(0xffdcae, 4.5, 30, 0.55).translateY(0.5).translateZ(0.3));
        } else this.followSun = followingShadows(this.lighting, level, 60);
        this.hand.scale.setScalar(0.155);
        camera.add(this.hand);
        scene.add(this.shots, this.trail, stand(exitModel(), exit));
    }

    colorOf(lock: string): string {
        return LOCK_COLORS[Math.max(this.game.gates.findIndex(({ marker }) => marker.name === lock), 0) % LOCK_COLORS.length];
    }

    draw(frame: Frame): void {
        const { player, enemies, pickups, gates } = this.game;
        const { camera } = this.setting;
        const time = this.game.time + frame.blend * STEP;
        player.place(camera, frame.blend);
        camera.translateY(this.game.outcome === "lost" ? 0.4 : EYE_HEIGHT).rotateX(player.pitch);
        this.followSun?.(player.position);
        this.drawHand(frame, time);
        this.drawTrail(time);
        this.drawShots(frame.blend);
        this.forgetAllBut(new Set([...enemies, ...pickups, ...gates]));
        for (const enemy of enemies) this.drawEnemy(enemy, frame.blend, time);
        for (const pickup of pickups) {
            const [model] = this.modelOf(pickup, () => this.makePickup(pickup)).children;
            model.position.y = 1 + 0.1 * Math.sin(3 * time);
            model.rotation.y = 2 * time;
        }
        for (const gate of gates) {
            const [bars] = this.modelOf(gate, () => stand(gateModel(gate.marker, this.colorOf(gate.marker.name)), gate.marker)).children;
            const sunk = MathUtils.smoothstep(time - (gate.opened ?? Infinity), 0, 0.6);
            bars.position.y = -sunk * gate.marker.height;
            bars.visible = sunk < 1;
        }
    }

    private modelOf(thing: object, make: () => Object3D): Object3D {
        const model = this.models.get(thing) ?? make();
        if (!model.parent) this.setting.scene.add(model);
        this.models.set(thing, model);
        return model;
    }

    private forgetAllBut(things: Set<object>): void {
        for (const [thing, model] of this.models) {
            if (things.has(thing)) continue;
            // It stays in the scene, to be freed with that: others may share its meshes.
            model.visible = false;
            this.models.delete(thing);
        }
    }

    private makePickup(pickup: Pickup): Object3D {
        if (pickup.kind === "heart") return stand(heartModel(), pickup.spot);
        if (pickup.kind === "gun") return stand(pickup.gun.model.clone(), pickup.spot).add(beam(0xffd070, 0.6, 0.7));
        const color = this.colorOf(pickup.name);
        return stand(keyModel(color), pickup.spot).add(beam(color, 0.6, 2.5));
    }

    private drawEnemy(enemy: Enemy, blend: number, time: number): void {
        const model = this.modelOf(enemy, () => {
            const body = enemy.breed.model.clone();
            if (enemy.rank !== "biter") body.add(part(new IcosahedronGeometry(0.17, 1), SPIT_COLOR, [0, 0.5, 0.2], 0.7));
            return new Group().add(body, blot(0.8, 0.9));
        });
        const [body] = model.children;
        const scuttle = Math.min(enemy.velocity.length() / 3, 1) * Math.sin(22 * time + model.id);
        const squash = 0.35 * Math.max(1 - enemy.unhurt / 0.18, 0) + 0.025 * Math.sin(3 * time + model.id);
        enemy.place(model, blend);
        model.scale.setScalar(RANKS[enemy.rank].size);
        body.rotation.set(enemy.rearing > 0 ? 0.7 * (1 - enemy.rearing / WIND_UP) : 0, 0.08 * scuttle, 0.08 * scuttle);
        body.position.y = 0.04 * Math.abs(scuttle) + 0.3 * body.rotation.x;
        body.scale.set(1 + squash, 1 - squash, 1 + squash / 2);
    }

    private drawHand({ seconds, happenings }: Frame, time: number): void {
        const { run, player, isReloading } = this.game;
        const [gun] = run.guns;
        if (gun && gun !== this.held) {
            disposeObjects(this.hand);
            this.hand.clear().add(gun.model.clone(), this.flash);
            [this.held, this.lowered] = [gun, 1];
        }
        const hasFired = happenings.some(({ cue }) => cue === "shot");
        this.recoil = hasFired ? 1 : this.recoil * (1 - easing(14, seconds));
        this.lowered += (Number(isReloading) - this.lowered) * easing(10, seconds);
        const bob = player.floor ? 0.0007 * player.velocity.length() : 0;
        this.hand.position.set(0.125 + bob * Math.sin(6 * time), -0.1 + bob * Math.cos(12 * time) - 0.05 * this.lowered, -0.22 + 0.025 * this.recoil);
        this.hand.rotation.set(0.04 + 0.2 * this.recoil - 0.7 * this.lowered, 0.2, 0);
        this.flash.visible = this.recoil > 0.5;
    }

    private drawShots(blend: number): void {
        const { shots, player } = this.game;
        const specks = shots.map(({ position, velocity, isHostile }) => ({
            position: position.clone().addScaledVector(velocity, (blend - 1) * STEP),
            rotation: rotationOf({ forward: velocity, up: player.up }),
            size: isHostile ? 0.22 : new Vector3(0.05, 0.05, 0.45),
            color: isHostile ? SPIT_COLOR : 0xffe066,
        }));
        this.shots.show(specks.filter(({ position }) => position.distanceTo(this.setting.camera.position) > 1));
    }

    /** Arrows on the floor. They are spaced from the objective, so that they stay where they are as the player walks. */
    private drawTrail(time: number): void {
        const { level, player, objective, places } = this.game;
        if (!this.guide || time - this.guide.time > 0.4) this.guide = { route: routeThrough(this.game.guide()), time };
        const { route } = this.guide;
        const color = objective === places.exit ? parseInt(EXIT_COLOR.slice(1), 16) : 0xfff3c4;
        const specks: Speck[] = [];
        let up = player.up;
        for (let index = 1; index <= CHEVRONS; index++) {
            const along = 2 * index + ((route.length + 2 * time) % 2);
            const [{ position }, ahead] = [route.at(along), route.at(along + 1).position];
            if (level.hasSurfaceGravity && level.route) up = level.route.at(level.route.locate(position)).up;
            const floor = along < route.length - 1 && onFloor(level, { position, forward: player.forward, up });
            if (!floor) continue;
            const size = 0.24 * Math.min((2 * CHEVRONS + 2 - along) / 4, 1);
            specks.push({ position: floor.position.addScaledVector(up, 0.25), rotation: rotationOf({ forward: ahead.sub(position), up }), size, color });
        }
        this.trail.show(specks);
    }
}
