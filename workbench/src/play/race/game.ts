// The race in the page.
import { Lighting } from "../../scene/lighting";
import { clock, type Game, type Readout, type Setting } from "../frame/game";
import { ChaseCamera, Kart, KART_COLORS } from "../frame/kart";
import { chevron, followingShadows } from "../frame/scenery";
import { type Speck, Swarm } from "../frame/swarm";
import { rotationOf } from "../world/body";
import type { Route } from "../world/route";
import { COUNTDOWN, LAPS, Race } from "./race";

const HELP = { "W S, ↑ ↓": "go, brake", "A D, ← →": "steer", Space: "drift, to charge", Shift: "boost", E: "back on the track" };
const PLACES = ["1st", "2nd", "3rd", "4th"];

function bannerOf(race: Race): string | undefined {
    const { time, outcome, player, route } = race;
    if (outcome) return `${outcome === "won" ? "You win!" : `${PLACES[race.place - 1]} place`}\nR races again, and N tries the next seed.`;
    if (time < COUNTDOWN + 0.7) return time < COUNTDOWN ? String(Math.ceil(COUNTDOWN - time)) : "Go!";
    return player.car.speed > 3 && player.car.forward.dot(route.at(player.along).forward) < -0.3 ? "Wrong way" : undefined;
}

function readoutOf(race: Race): Readout {
    const { car, laps } = race.player;
    return {
        goal: `Lap ${Math.min(laps.length + 1, LAPS)} of ${LAPS}`,
        figures: {
            Place: PLACES[race.place - 1],
            Time: clock(race.time - COUNTDOWN),
            "Best lap": laps.length ? clock(Math.min(...race.lapTimes)) : "–",
            "km/h": Math.round(3.6 * Math.abs(car.speed)),
        },
        meter: { label: "Boost", share: car.charge },
        banner: bannerOf(race),
    };
}

/** Three arrows a pad, which light up in turn. */
function arrowsOf({ pads, time }: Race): Speck[] {
    return pads.flatMap((pad) =>
        [0, 1, 2].map((index) => ({
            position: pad.position.clone().addScaledVector(pad.forward, 1.3 * (index - 1)).addScaledVector(pad.up, 0.14),
            rotation: rotationOf(pad),
            size: 1.3,
            color: Math.floor(8 * time) % 3 === index ? 0xffffff : 0x2cf0ff,
        })),
    );
}

export function makeRace({ level, scene, camera, viewport, sound }: Setting, route: Route): Game {
    const race = new Race(level, route);
    const { car } = race.player;
    const lighting = new Lighting(scene, viewport, level.hasSurfaceGravity ? "dusk" : "day");
    const followSun = followingShadows(lighting, level, 110);
    const karts = race.racers.map((_, index) => new Kart(KART_COLORS[index]));
    const arrows = new Swarm(chevron(), 3 * race.pads.length + 1);
    const chase = new ChaseCamera(camera, level.solid);
    lighting.setFog(150, camera.far);
    scene.add(...karts, arrows);
    return {
        simulation: race,
        help: HELP,
        chart: {
            reach: 130,
            shapes: [[...route.waypoints, route.waypoints[0]].map(({ position }) => position)],
            width: 11,
            player: () => car,
            dots: () => race.racers.map((racer, index) => ({ position: racer.car.position, color: KART_COLORS[index], isPinned: true })),
        },
        pilot: () => race.script(race.player),
        draw(frame) {
            race.racers.forEach((racer, index) => karts[index].follow(racer.car, frame.blend));
            chase.follow(karts[race.racers.indexOf(race.player)], car, frame);
            arrows.show(arrowsOf(race));
            followSun(car.position);
            sound.hum(race.outcome ? undefined : car.speed);
        },
        readout: () => readoutOf(race),
        dispose() {
            lighting.dispose();
            sound.hum();
        },
    };
}
