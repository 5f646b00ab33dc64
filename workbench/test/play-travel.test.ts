import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { Fall, LEAD_IN } from "../src/play/fall/fall";
import { COUNTDOWN, LAPS, Race } from "../src/play/race/race";
import { Roam } from "../src/play/roam/roam";
import { Traffic } from "../src/play/roam/traffic";
import { readLevel } from "../src/play/world/level";
import { IDLE, randomStream } from "../src/play/world/simulation";
import { countOf, generate, levelOf, play } from "./play-levels";

async function raceOf(seed: number, ...settings: string[]): Promise<Race> {
    const level = await levelOf("race.yaml", seed, ...settings);
    assert.ok(level.route?.isClosed);
    return new Race(level, level.route);
}

test("the scripted driver finishes races without leaving the track, and the rivals keep up", async () => {
    for (const seed of [1, 2, 3]) {
        const race = await raceOf(seed);
        play(race, () => race.script(race.player), 120);
        assert.deepEqual([race.lapTimes.length, countOf(race, "hurt")], [LAPS, 0]);
        assert.ok(race.racers.every(({ laps }) => laps.length >= LAPS - 1));
    }
});

test("with surface gravity a car sticks to a corkscrew", async () => {
    const race = await raceOf(1, "gravity=surface", "corkscrews=1", "count=44");
    let lowest = 1;
    play(race, () => ((lowest = Math.min(lowest, race.player.car.up.y)), race.script(race.player)), 40);
    assert.deepEqual([race.lapTimes.length, countOf(race, "hurt")], [1, 0]);
    assert.ok(lowest < -0.9);
});

test("nobody starts early, and crossing the line backwards and forwards is no lap", async () => {
    const race = await raceOf(1);
    const grid = race.player.car.position.clone();
    play(race, () => ({ ...IDLE, forward: 1 }), COUNTDOWN - 0.1);
    assert.ok(race.player.car.position.distanceTo(grid) < 0.3);
    for (const forward of [1, -1, -1, -1, 1, 1, -1, -1]) play(race, () => ({ ...IDLE, forward }), 1.8);
    assert.deepEqual([race.lapTimes, race.place], [[], 4]);
});

test("a fall meets a gem on each beat, and only a diver who steers catches them", async () => {
    const { glb, plan } = generate("formations/song.yaml", 1);
    const level = await readLevel(glb, plan.options);
    const [steered, idle, wild] = [0, 1, 2].map(() => new Fall(level, 1920, plan.music));
    play(steered, () => IDLE, LEAD_IN + plan.music.beats[1] - 0.03);
    assert.equal(steered.next, 1);
    play(steered, () => IDLE, 0.04);
    assert.equal(steered.next, 2);
    play(steered, steered.script, 70);
    play(idle, () => IDLE, 70);
    play(wild, () => ({ ...IDLE, right: Math.sign(Math.cos(wild.time)) }), 70);
    assert.ok(Math.abs(steered.songTime - plan.music.seconds) < 0.02);
    assert.deepEqual([steered.outcome, steered.crashes, steered.streak], ["won", 0, plan.music.beats.length]);
    assert.ok(idle.score < steered.score / 10 && wild.crashes > 0);
});

test("a tour of an island starts on dry land, reaches a beacon, and floats at sea", async () => {
    const level = await levelOf("island.yaml", 2, "resolution=129", "scatter=[]");
    const roam = new Roam(level);
    assert.ok([roam.car, ...roam.beacons].every(({ position }) => position.y > level.seaLevel));
    play(roam, () => ({ ...IDLE, forward: 0.6, steer: 2 * roam.car.bearingOf(roam.beacons[0].position) }), 20);
    assert.ok(roam.found >= 1);
    roam.step({ ...IDLE, swap: true });
    roam.walker?.moveTo({ position: new Vector3(8, level.seaLevel + 2, 8), forward: new Vector3(1, 0, 0), up: new Vector3(0, 1, 0) });
    play(roam, () => ({ ...IDLE, forward: 1 }), 3);
    assert.ok(roam.body.position.x > 15 && Math.abs(roam.body.position.y - level.seaLevel) < 1.2);
});

test("traffic goes on from lane to lane, and waits for the player", () => {
    const lane = (from: number, next: number[]) => ({ type: "driving" as const, width: 3, points: [from, 0, 0, from + 110, 0, 0], next });
    const traffic = new Traffic({ lanes: [lane(0, [1]), lane(110, [])], spawns: [] }, randomStream(""));
    for (let step = 0; step < 1200; step++) traffic.advance(new Vector3(160, 0, 0));
    const [{ position }] = traffic.vehicles;
    assert.ok(position.x > 150 && position.x < 158, String(position.x));
});
