import assert from "node:assert/strict";
import { test } from "node:test";
import { merged, settingsBetween, settingText, withSettings } from "../src/settings";
import { commandOf, quoted } from "../src/shell/command";
import { parseSeed, seedAfter } from "../src/shell/seed";

const mine = { count: 40, pieces: [{ file: "kit/track.glb", weight: 7 }, "kit/cap.glb"] };

test("a difference is the deepest setting that makes it", () => {
    const after = { pieces: [{ file: "kit/track.glb", weight: 2, min: 1 }, "kit/cap.glb", "kit/hall.glb"], loops: 1 };
    assert.deepEqual(settingsBetween(mine, after), ["count=null", "pieces.0.weight=2", "pieces.0.min=1", "pieces.2=kit/hall.glb", "loops=1"]);
});

test("what a setting cannot reach is set whole", () => {
    assert.deepEqual(settingsBetween({ a: { b: 1, c: 2 } }, { a: { c: 2 } }), ['a={"c":2}']);
    assert.deepEqual(settingsBetween({ a: { b: 1, c: 2 } }, { a: { c: 2, b: 1 } }), ['a={"c":2,"b":1}']);
    assert.deepEqual(settingsBetween({ a: { "b.c": 1 } }, { a: { "b.c": 2 } }), ['a={"b.c":2}']);
    assert.deepEqual(settingsBetween({ a: [1, 2] }, { a: [1] }), ["a=[1]"]);
});

test("a text that YAML would misread is quoted", () => {
    const texts = ["#ff0000", "a: b", "null", "", "tree"];
    assert.deepEqual(texts.map((text) => settingText("k", text)), ['k="#ff0000"', 'k="a: b"', 'k="null"', 'k=""', "k=tree"]);
});

test("settings step in by index, by stem and in any letter case", () => {
    const set = { COUNT: null, "pieces.track.weight": 1, "pieces[1].cap": true, "navmesh.radius": 2 };
    const pieces = [{ file: "kit/track.glb", weight: 1 }, { file: "kit/cap.glb", cap: true }];
    assert.deepEqual(withSettings(mine, set), { pieces, navmesh: { radius: 2 } });
    assert.throws(() => withSettings(mine, { "pieces.hall.weight": 1 }), /no item "hall"/);
});

test("changes to different options merge, and those to one option or one list do not", () => {
    assert.deepEqual(merged(mine, { ...mine, count: 5 }, { ...mine, loops: 2 }), { ...mine, count: 5, loops: 2 });
    assert.equal(merged(mine, { ...mine, count: 5 }, { ...mine, count: 6 }), undefined);
    const reordered = { ...mine, pieces: [...mine.pieces].reverse() };
    assert.equal(merged(mine, withSettings(mine, { "pieces.0.weight": 1 }), reordered), undefined);
});

test("a command carries unsaved text as settings, and edits through a level file", () => {
    const source = { recipe: "my mine.yaml", text: "count: 5\n", seed: 7, steps: [{ edits: ["pin m1", "set a=[1, 2]"], seed: 3 }] };
    assert.equal(
        commandOf(source, "count: 40\n", "-a.png", { format: "png", view: "iso" }),
        "mapwright generate 'my mine.yaml' --seed 7 --set count=5 -o 'my mine.remade.json' &&\n" +
            "mapwright edit 'my mine.remade.json' --pin m1 --set 'a=[1, 2]' --seed 3 --view iso -o ./-a.png",
    );
    assert.throws(() => commandOf(source, "count: [", "a.png", { format: "png" }), /Save the recipe/);
    assert.equal(quoted("it's $HOME"), `'it'\\''s $HOME'`);
});

test("seeds keep all 64 bits, and stop at the ends", () => {
    assert.equal(seedAfter("9007199254740993", 1), "9007199254740994");
    assert.equal(seedAfter("18446744073709551615", 1), "18446744073709551615");
    assert.equal(seedAfter(0, -1), 0);
    assert.deepEqual([" 7 ", "", "-1", "1.5", "18446744073709551616"].map(parseSeed), [7, undefined, undefined, undefined, undefined]);
});
