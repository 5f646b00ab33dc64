// The tour in the page.
import { Group, MeshStandardMaterial, OctahedronGeometry } from "three";
import { Lighting } from "../../scene/lighting";
import { clock, type Game, type Readout, type Setting } from "../frame/game";
import { ChaseCamera, Kart, KART_COLORS } from "../frame/kart";
import { beam, followingShadows, part } from "../frame/scenery";
import { Swarm } from "../frame/swarm";
import { rotationOf } from "../world/body";
import { STEP } from "../world/simulation";
import { EYE_HEIGHT } from "../world/walker";
import { Roam } from "./roam";
import { vanGeometry } from "./van";

const HELP = { "WASD, arrows": "drive or walk", E: "get out, or in", Space: "drift or jump", Shift: "boost or run", Mouse: "look, on foot" };
const BEACON_COLOR = "#ffc928";
const VAN_COLORS = [0xffffff, 0x4fb4ff, 0xffcf3f, 0x5fd68a, 0xff8a5c, 0xc79bff];

function readoutOf({ beacons, found, body, car, walker, time }: Roam): Readout {
    const beacon = beacons[found];
    return {
        goal: beacon ? `Next beacon: ${Math.round(beacon.position.distanceTo(body.position))} m` : "Look round, or press N for the next seed",
        figures: { Beacons: `${found}/${beacons.length}`, Time: clock(time), "km/h": Math.round(3.6 * body.velocity.length()) },
        meter: walker ? undefined : { label: "Boost", share: car.charge },
    };
}

export function makeRoam({ level, shown, scene, camera, viewport, sound }: Setting): Game {
    const roam = new Roam(level, shown.facts.roads);
    const { car, traffic } = roam;
    const lighting = new Lighting(scene, viewport);
    const followSun = followingShadows(lighting, level, 130);
    const kart = new Kart(KART_COLORS[KART_COLORS.length - 1]);
    const chase = new ChaseCamera(camera, level.solid);
    const gem = part(new OctahedronGeometry(1.3).scale(1, 1.4, 1), BEACON_COLOR, [0, 3, 0], 0.5);
    const beacon = new Group().add(gem, beam(BEACON_COLOR, 2.5, 120));
    const vans = new Swarm(vanGeometry(), (traffic?.vehicles.length ?? 0) + 1, new MeshStandardMaterial({ vertexColors: true, roughness: 0.4 }));
    Object.assign(camera, { near: 0.2, far: traffic ? 450 : 1200 });
    lighting.setFog(camera.far / 4, camera.far);
    scene.add(kart, beacon, vans);
    return {
        simulation: roam,
        help: HELP,
        chart: {
            reach: 150,
            shapes: [...(traffic?.lanes.values() ?? [])].map(({ waypoints }) => waypoints.map(({ position }) => position)),
            width: 5,
            player: () => roam.body,
            dots: () => roam.beacons.slice(roam.found).map(({ position }, index) => ({ position, color: index ? "white" : BEACON_COLOR, isPinned: !index })),
        },
        get isFirstPerson() {
            return Boolean(roam.walker);
        },
        draw(frame) {
            const { walker, beacons, found } = roam;
            kart.visible = !walker;
            kart.follow(car, frame.blend);
            chase.follow(kart, car, frame);
            walker?.place(camera, frame.blend);
            if (walker) camera.translateY(EYE_HEIGHT).rotateX(walker.pitch).fov = 70;
            beacon.visible = found < beacons.length;
            if (beacon.visible) beacon.position.copy(beacons[found].position);
            gem.rotation.y = 2 * roam.time;
            const specks = traffic?.vehicles.map((van, index) => ({
                position: van.position.clone().addScaledVector(van.velocity, (frame.blend - 1) * STEP),
                rotation: rotationOf(van),
                size: 1,
                color: VAN_COLORS[index % VAN_COLORS.length],
            }));
            vans.show(specks ?? []);
            followSun(roam.body.position);
            sound.hum(walker ? undefined : car.speed);
        },
        readout: () => readoutOf(roam),
        dispose() {
            lighting.dispose();
            sound.hum();
        },
    };
}
