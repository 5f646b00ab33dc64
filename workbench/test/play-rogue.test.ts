import assert from "node:assert/strict";
import { test } from "node:test";
import { readBreed, readGun } from "../src/play/rogue/arsenal";
import { RoguePilot } from "../src/play/rogue/pilot";
import { newRun, Rogue } from "../src/play/rogue/rogue";
import type { Level } from "../src/play/world/level";
import { IDLE } from "../src/play/world/simulation";
import { countOf, generate, levelOf, play } from "./play-levels";

const guns = Promise.all([1, 2, 3].map((seed) => readGun(generate("shapes/gun.yaml", seed).glb)));
const breeds = Promise.all([1, 2].map((seed) => readBreed(generate("shapes/creature.yaml", seed).glb)));
const dungeon = levelOf("dungeon.yaml", 1);

async function begin(level: Promise<Level>): Promise<Rogue> {
    return new Rogue(await level, { guns: await guns, breeds: await breeds }, newRun());
}

test("a gun has the stats that its shape gave it, and a shape without any still shoots", async () => {
    const [first, second] = await guns;
    assert.deepEqual([first.damage, first.rate, first.range, first.ammo], [50, 1.4, 40, 45]);
    assert.notEqual(first.damage, second.damage);
    assert.ok((await readGun(generate("shapes/vase.yaml", 1).glb)).damage > 0);
});

test("the scripted player fights through dungeons and opens both gates", async () => {
    for (const seed of [1, 2, 3, 4, 5]) {
        const game = await begin(levelOf("dungeon.yaml", seed));
        play(game, new RoguePilot(game).play, 240);
        assert.deepEqual([game.outcome, countOf(game, "gate")], ["won", 2], `seed ${seed}`);
        assert.ok(countOf(game, "kill") >= 5);
    }
});

test("without its key, a gate cannot be passed", async () => {
    const game = await begin(dungeon);
    const [{ marker }] = game.gates;
    game.pickups = [];
    game.enemies = [];
    let nearest = Infinity;
    const pilot = new RoguePilot(game);
    play(game, () => ((nearest = Math.min(nearest, game.player.position.distanceTo(marker.position))), pilot.play()), 40);
    assert.ok(nearest < 2.5);
    assert.ok(game.player.position.clone().sub(marker.position).dot(marker.forward) < 0);
    assert.equal(game.outcome, undefined);
});

test("an enemy that is out of sight comes along the navmesh, and kills a player who does nothing", async () => {
    const game = await begin(dungeon);
    const { player, level } = game;
    game.enemies = game.enemies.filter(({ rank, position }) => rank === "biter" && level.navmesh?.path(position, player.position, 50));
    const enemy = game.enemies.find(({ middle }) => !game.canSee(middle, player.above(1.3)));
    assert.ok(enemy);
    game.enemies = [enemy];
    const lair = enemy.position.clone();
    play(game, () => IDLE, 3);
    assert.deepEqual(enemy.position, lair);
    enemy.isAwake = true;
    play(game, () => IDLE, 60);
    assert.equal(game.outcome, "lost");
});

test("levels without markers or a navmesh, and those with gaps to jump, can be finished", async () => {
    for (const [recipe, seed] of [["mine.yaml", 1], ["mine.yaml", 2], ["islands.yaml", 1], ["islands.yaml", 2]] as const) {
        const game = await begin(levelOf(recipe, seed));
        play(game, new RoguePilot(game).play, 120);
        assert.equal(game.outcome, "won", `${recipe} ${seed}`);
        assert.ok(countOf(game, "kill") > 0);
    }
});

test("with surface gravity the player walks upside down to the exit", async () => {
    const game = await begin(levelOf("ribbon.yaml", 1));
    const pilot = new RoguePilot(game);
    let [lowest, longestFall] = [1, 0];
    play(game, () => (([lowest, longestFall] = [Math.min(lowest, game.player.up.y), Math.max(longestFall, game.player.airTime)]), pilot.play()), 240);
    assert.equal(game.outcome, "won");
    assert.ok(lowest < -0.8 && longestFall < 1.3);
});
