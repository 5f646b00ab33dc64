import assert from "node:assert/strict";
import { test } from "node:test";
import { Bench } from "../src/bench";
import { ServiceError } from "../src/service/client";
import { OpenFile } from "../src/shell/open-file";
import { decodeRecipe, optionsInForce } from "../src/shell/recipe-data";

const TEXT = "# A cave\ngenerator: cavern\nkeys: 1 # few\nloops: 2\n";

// A folder of one recipe, whose etag is its text, and one kit.
function opened() {
    const disk = { text: TEXT, kit: 1, levels: 0, isDown: false };
    const refuse = (code) => Promise.reject(new ServiceError({ code, message: code }));
    const client = {
        inspect: async () => ({ tile_map: {}, hash: ++disk.levels }),
        ask: async () => (disk.isDown ? refuse("offline") : { stamp: `${disk.kit}`, etag: disk.text }),
        read: async () => (disk.text === undefined ? refuse("not_found") : { bytes: new TextEncoder().encode(disk.text).buffer, etag: disk.text }),
        write: async (_, text, etag) => (etag === disk.text ? (disk.text = text) : refuse("changed")),
    };
    const bench = new Bench(client, { recipe: "a.yaml", text: TEXT, seed: 1 });
    return { disk, bench, file: new OpenFile(bench, { text: TEXT, etag: TEXT }) };
}

test("saving writes settings into the text, and keeps its comments", async () => {
    const { disk, bench, file } = opened();
    await bench.setOption("keys", 3);
    assert.equal(file.hasUnsavedRecipe, true);
    assert.equal(await file.saveRecipe(), true);
    assert.equal(disk.text, TEXT.replace("keys: 1", "keys: 3"));
    assert.equal(file.hasUnsavedRecipe, false);
    assert.equal(await file.poll(), false);
});

test("a change on disk is taken in round the options changed here", async () => {
    const { disk, bench, file } = opened();
    await bench.change({ text: TEXT.replace("keys: 1", "keys: 3") });
    disk.text = TEXT.replace("loops: 2", "loops: 0 # theirs");
    assert.equal(await file.saveRecipe(), true);
    assert.equal(disk.text, "# A cave\ngenerator: cavern\nkeys: 3 # few\nloops: 0 # theirs\n");
});

for (const [what, mine] of [["the same option", TEXT.replace("loops: 2", "loops: 5")], ["a comment", `${TEXT}# mine\n`]])
    test(`a change to ${what} here is neither lost nor written over one on disk`, async () => {
        const { disk, bench, file } = opened();
        await bench.change({ text: mine });
        const theirs = (disk.text = TEXT.replace("loops: 2", "loops: 0"));
        assert.equal(await file.saveRecipe(), false);
        assert.deepEqual([disk.text, bench.source.text], [theirs, mine]);
        file.resolve("theirs");
        assert.equal(bench.source.text, theirs);
        await bench.undo();
        assert.equal(await file.saveRecipe(), true);
        assert.equal(disk.text, mine);
    });

test("a recipe that was deleted can be saved again", async () => {
    const { disk, file } = opened();
    disk.text = undefined;
    assert.equal(await file.saveRecipe(), true);
    assert.equal(disk.text, TEXT);
});

test("a changed kit makes the level again, once", async () => {
    const { disk, file } = opened();
    assert.equal(await file.poll(), false);
    disk.kit++;
    assert.deepEqual([await file.poll(), await file.poll()], [true, false]);
});

test("a lost server is noticed, and so is its return", async () => {
    const { disk, file } = opened();
    for (const isDown of [true, false]) {
        disk.isDown = isDown;
        await file.poll();
        assert.equal(file.isOffline, isDown);
    }
});

test("a recipe is read in the encodings that the library reads, and never mangled", () => {
    assert.equal(decodeRecipe(new Uint8Array([0xff, 0xfe, 0xe9, 0]).buffer), "\uFEFFé");
    assert.equal(decodeRecipe(new Uint8Array([0xfe, 0xff, 0, 0xe9]).buffer), "\uFEFFé");
    assert.throws(() => decodeRecipe(new Uint8Array([0xe9, 0x20]).buffer), /UTF-8/);
});

test("a level's options name their files as a setting must, from beside the recipe", () => {
    const assets = [{ path: "kits/a.glb" }, { path: "sub/kits/b.glb" }];
    const facts = { saved: { plan: { assets, options: { pieces: assets.map(({ path }) => ({ file: path })), layout: "tree" } } } };
    assert.deepEqual(optionsInForce(facts, "sub/mine.yaml"), { pieces: [{ file: "../kits/a.glb" }, { file: "kits/b.glb" }], layout: "tree" });
});
