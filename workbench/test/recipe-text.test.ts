import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withValue } from "../src/json";
import { moveItem, removePath, setPath, valueOf } from "../src/recipe-text";

const MINE = `# A mine.
generator: modules
count: 40      # exactly
pieces:
  # the hall
  - { file: hall.glb, weight: 1 }   # first
  - file: track.glb   # second
    weight: 7

bounds:
  min: [0, 0, 0]   # a corner
`;

test("a changed value leaves every other character, and its comment in its column", () => {
    assert.equal(setPath(MINE, ["count"], 120), MINE.replace("40      #", "120     #"));
    assert.equal(setPath(MINE, ["pieces", 1, "weight"], 2.5), MINE.replace("weight: 7", "weight: 2.5"));
    assert.equal(setPath(MINE, ["bounds"], { min: [0, -4, 0] }), MINE.replace("0, 0, 0]   #", "0, -4, 0]  #"));
});

test("new keys and items are written in the style of their neighbours", () => {
    assert.equal(setPath(MINE, ["pieces", 0, "min"], 2), MINE.replace("1 }   #", "1, min: 2 }  #"));
    assert.equal(setPath(MINE, ["pieces", 1, "min"], 2), MINE.replace("7\n", "7\n    min: 2\n"));
    assert.equal(setPath(MINE, ["pieces", 2], { file: "a b.glb" }), MINE.replace("7\n", "7\n  - { file: a b.glb }\n"));
    assert.equal(setPath(MINE, ["loops", "count"], 2), `${MINE}loops: { count: 2 }\n`);
    assert.equal(setPath("a:   # empty\nb: 1", ["a"], "true"), 'a: "true"  # empty\nb: 1');
});

test("an item moves with its comments, and a removed one leaves them behind", () => {
    const hall = "  # the hall\n  - { file: hall.glb, weight: 1 }   # first\n";
    assert.equal(moveItem(MINE, ["pieces"], 0, 1), MINE.replace(hall, "").replace("7\n", `7\n${hall}`));
    assert.equal(removePath(MINE, ["count"]), MINE.replace("count: 40      ", ""));
});

test("JSON stays JSON, and Windows line ends stay", () => {
    const text = '\uFEFF{\r\n  "count": 4,\r\n  "pieces": ["a.glb"]\r\n}\r\n';
    assert.equal(setPath(text, ["layout"], "tree"), text.replace('"]\r', '"],\r\n  "layout": "tree"\r'));
    assert.equal(removePath(text, ["pieces"]), '\uFEFF{\r\n  "count": 4\r\n}\r\n');
});

test("a change to an anchor or an alias changes that place alone", () => {
    const text = "a: &shared { x: 1 }\nb: *shared\n";
    assert.deepEqual(valueOf(setPath(text, ["a", "x"], 2)), { a: { x: 2 }, b: { x: 1 } });
    assert.deepEqual(valueOf(setPath(text, ["b", "x"], 2)), { a: { x: 1 }, b: { x: 2 } });
});

test("a text that does not parse is refused", () => {
    assert.throws(() => setPath("a: [1\nb: 2", ["b"], 3), /The recipe has an error/);
});

function pathsIn(value, path = []) {
    if (typeof value !== "object" || value === null) return [];
    const steps = Array.isArray(value) ? value.map((_, index) => index) : Object.keys(value);
    return steps.flatMap((step) => [[...path, step], ...pathsIn(value[step], [...path, step])]);
}

const commentsOf = (text) => (text.match(/(?<=^|\s)# .*/gm) ?? []).sort();

test("places all over the examples can be set, removed and moved, and no comment is lost", () => {
    const folder = process.env.MAPWRIGHT_EXAMPLES;
    const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".yaml"));
    assert.ok(names.length > 20);
    for (const text of [MINE, ...names.map((name) => readFileSync(join(folder, name), "utf8"))]) {
        const data = valueOf(text);
        const paths = pathsIn(data);
        for (const path of paths.filter((_, index) => index % Math.ceil(paths.length / 12) === 0)) {
            const value = [{ a: [{ b: "x: y" }] }, "3", [1, 2]][path.length % 3];
            const changes = [[setPath(text, path, value), value], [removePath(text, path), undefined]];
            const list = valueOf(text, path);
            if (Array.isArray(list) && list.length) changes.push([moveItem(text, path, 0, list.length - 1), [...list.slice(1), list[0]]]);
            for (const [changed, wanted] of changes) {
                assert.deepEqual(valueOf(changed), withValue(data, path, wanted));
                assert.deepEqual(commentsOf(changed), commentsOf(text));
            }
        }
    }
});
