import assert from "node:assert/strict";
import { test } from "node:test";
import { Bench } from "../src/bench";
import { ServiceError } from "../src/service/client";

// Answers with a cavern, and refuses any edit that says "bad".
function benchOf(asked = []) {
    const inspect = async (source) => {
        asked.push(source);
        if (source.steps?.some((step) => step.edits.includes("bad"))) throw new ServiceError({ code: "rules", message: "no" });
        return { tile_map: {}, seed: String(source.seed) };
    };
    return new Bench({ inspect }, { recipe: "a.yaml", seed: 1 });
}

const editsOf = (bench) => bench.source.steps?.map((step) => step.edits.join()) ?? [];

test("a refused edit leaves no step, and its reason is shown", async () => {
    const bench = benchOf();
    assert.equal(await bench.edit(["pin m1"]), true);
    assert.equal(await bench.edit(["bad"]), false);
    assert.deepEqual(editsOf(bench), ["pin m1"]);
    assert.equal(bench.problem.message, "no");
    assert.equal(bench.isBusy, false);
});

test("a drag is one step, and is undone and redone as one", async () => {
    const bench = benchOf();
    await bench.edit(["pin m1"]);
    for (const value of [1, 2, 3]) await bench.edit([`move p=${value}`], "drag");
    assert.deepEqual(editsOf(bench), ["pin m1", "move p=3"]);
    await bench.undo();
    assert.deepEqual(editsOf(bench), ["pin m1"]);
    await bench.redo();
    assert.deepEqual(bench.shown.source.steps.at(-1).edits, ["move p=3"]);
});

test("edits that come faster than levels are all kept", async () => {
    const bench = benchOf();
    await Promise.all(["pin m1", "bad", "pin m2", "pin m3"].map((edit) => bench.edit([edit])));
    assert.deepEqual(editsOf(bench), ["pin m1", "pin m2", "pin m3"]);
});

test("changes that come faster than levels ask only for the last", async () => {
    const asked = [];
    const bench = benchOf(asked);
    await Promise.all([2, 3, 4, 5].map((seed) => bench.change({ seed })));
    assert.equal(bench.shown.facts.seed, "5");
    assert.equal(asked.length, 1);
});

test("an option is a setting until the level has been edited", async () => {
    const bench = benchOf();
    await bench.setOption("count", 5);
    await bench.edit(["pin m1"]);
    await bench.setOption("count", 6);
    assert.deepEqual(bench.source.set, { count: 5 });
    assert.deepEqual(editsOf(bench), ["pin m1", "set count=6"]);
});

test("a refused save is still shown after the reload that its cause brings, but not after the next change", async () => {
    const bench = benchOf();
    await bench.refresh();
    bench.report({ code: "changed", message: "not saved" });
    await bench.refresh();
    assert.equal(bench.problem.message, "not saved");
    await bench.change({ seed: 2 });
    assert.equal(bench.problem, undefined);
});
