// The changes that the step and graph editors make to a recipe's text, judged by the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { valueOf } from "../src/recipe-text";
import type { JsonObject } from "../src/service/types";
import { Graph, kindsOf } from "../src/structure/graph";
import { layOut, NODE } from "../src/structure/layout";
import { randomised } from "../src/structure/randomise";
import { deleteItem, insertItem, listsOf, newStep, newUse } from "../src/structure/steps";
import { examples, inFolder, program, randomFrom } from "./cavern-maps";

const run = (...words: string[]) => JSON.parse(execFileSync(program, [...words, "--json"], { encoding: "utf8", stdio: "pipe" }));
const kinds = kindsOf(run("describe", "shape"));
const graphOf = (text: string) => new Graph(kinds, valueOf(text) as JsonObject);
const commentsOf = (text: string) => (text.match(/(?<=^|\s)# .*/gm) ?? []).sort();
const shapes = readdirSync(join(examples, "shapes")).map((name) => readFileSync(join(examples, "shapes", name), "utf8")).filter((text) => text.includes("generator: shape"));

/** Throws if the command refuses the recipe. */
function hashOf(text: string): string {
    return inFolder((folder) => {
        writeFileSync(join(folder, "recipe.yaml"), text);
        return run("generate", join(folder, "recipe.yaml")).hash;
    });
}

const DOLL = `generator: shape
segments: 8
nodes:
  body: { box: { size: [0.8, 1.2, 0.6], at: [0.2, 0, 0] } } # the trunk
  # the head
  head: { sphere: 0.45 }
  neck: { move: { of: head, by: [0, 0.8, 0] } }
  doll: { union: [body, neck] } # all of it
collider: head
stats: { wit: 3 * head.volume }
`;

function changed(text: string, change: (graph: Graph) => string): Graph & { text: string } {
    const result = change(graphOf(text));
    assert.deepEqual(commentsOf(result), commentsOf(text));
    return Object.assign(graphOf(result), { text: result });
}

test("each kind of node can be added, becomes a part of the shape, and can be removed again", () => {
    for (const kind of kinds.keys()) {
        const added = changed(DOLL, (graph) => graph.add(DOLL, kind, "fresh", graph.nodes.get("body")));
        assert.equal(added.output, "doll");
        assert.ok(added.sourcesOf("doll").has("fresh"), kind);
        if (kind !== "model") hashOf(added.text);
        const removed = changed(added.text, (graph) => graph.remove(added.text, graph.nodes.get("fresh")));
        assert.deepEqual(removed.nodes, graphOf(DOLL).nodes, kind);
    }
});

test("a node after the output is the output, and a second solid is united with the first", () => {
    assert.equal(changed(DOLL, (graph) => graph.add(DOLL, "twist", "twisted", graph.nodes.get("doll"))).output, "twisted");
    const json = '{"generator": "shape", "nodes": {"ball": {"sphere": {}}}}';
    const both = changed(json, (graph) => graph.add(json, "box", "crate", graph.nodes.get("ball")));
    assert.deepEqual(JSON.parse(both.text).nodes.union, { union: ["ball", "crate"] });
    assert.equal(both.output, "union");
});

test("a new name reaches the wires, the collider and the stats, and the node keeps its place", () => {
    assert.equal(changed(DOLL, (graph) => graph.rename(DOLL, graph.nodes.get("head"), "skull")).text, DOLL.replace(/(?<!the )head/g, "skull"));
});

test("wires are made and cut in the form that the node is written in", () => {
    const wired = changed(DOLL, (graph) => graph.connect(DOLL, "head", graph.nodes.get("doll")));
    assert.equal(wired.text, DOLL.replace("[body, neck]", "[body, neck, head]"));
    assert.equal(wired.disconnect(wired.text, wired.nodes.get("doll"), 2), DOLL);
});

test("another kind keeps the options that mean the same", () => {
    const cone = changed(DOLL, (graph) => graph.setKind(DOLL, graph.nodes.get("body"), "cone"));
    assert.deepEqual(cone.nodes.get("body").options, { at: [0.2, 0, 0] });
    const bent = changed(cone.text, (graph) => graph.setKind(cone.text, graph.nodes.get("neck"), "bend"));
    assert.deepEqual([bent.nodes.get("neck").options, bent.nodes.get("neck").inputs], [{}, ["head"]]);
    assert.notEqual(hashOf(bent.text), hashOf(DOLL));
});

test("a change that would break the graph is refused with the reason", () => {
    const graph = graphOf(DOLL);
    const [head, neck] = [graph.nodes.get("head"), graph.nodes.get("neck")];
    assert.throws(() => graph.connect(DOLL, "doll", neck), /part of itself/);
    assert.throws(() => graph.connect(DOLL, "body", head), /takes no wire/);
    assert.throws(() => graph.disconnect(DOLL, neck, 0), /needs an input/);
    assert.throws(() => graph.remove(DOLL, head), /made from "head" alone/);
    assert.throws(() => graph.rename(DOLL, head, "body"), /taken/);
    assert.throws(() => graph.rename(DOLL, head, "a: b"), /letters/);
});

test("randomising each example gives another shape with the same wires and comments", () => {
    assert.ok(shapes.length > 4);
    shapes.forEach((text, seed) => {
        const shaken = changed(text, (graph) => randomised(text, graph, [...graph.nodes.values()], randomFrom(seed)));
        const wiresOf = (graph: Graph) => [...graph.nodes.values()].map(({ name, inputs }) => [name, inputs]);
        assert.deepEqual(wiresOf(shaken), wiresOf(graphOf(text)));
        assert.notEqual(shaken.text, text);
        hashOf(shaken.text);
    });
});

test("nodes are laid out apart, each above its users, even in a broken graph", () => {
    const broken = [{ name: "a", inputs: ["b", "missing"] }, { name: "b", inputs: ["a", "b"] }];
    for (const nodes of [...shapes.map((text) => [...graphOf(text).nodes.values()]), broken]) {
        const { places, wires, width, height } = layOut(nodes);
        const all = [...places.values()];
        assert.equal(wires.length, nodes === broken ? 1 : nodes.flatMap(({ inputs }) => inputs).length);
        for (const { from, to } of wires) assert.ok(places.get(from).y < places.get(to).y);
        for (const { x, y } of all) {
            assert.ok(x > 0 && x < width && y > 0 && y < height);
            assert.equal(all.filter((other) => other.y === y && Math.abs(other.x - x) < NODE.width).length, 1);
        }
    }
});

const FALL = `generator: formation
length: 40
groups:
  tinted: { args: { shade: null }, steps: [hue: shade] }
  tall: [scale: 2]
sections: { steps: column }
steps:
  # the wall
  - { cylinder: { blocks: 3 }, tag: obstacle } # sparse
  - face_axis
`;

test("every list of steps is found, however it is written", () => {
    const paths = listsOf(valueOf(FALL) as JsonObject).map(({ path }) => path.join("."));
    assert.deepEqual(paths, ["sections", "sections.steps", "steps", "groups.tinted.steps", "groups.tall"]);
    assert.deepEqual(valueOf(insertItem(FALL, ["sections", "steps"], 0, "helix"), ["sections", "steps"]), ["helix", "column"]);
    assert.deepEqual(valueOf(deleteItem(FALL, ["sections", "steps"], 0), ["sections", "steps"]), []);
    assert.deepEqual(valueOf(insertItem("generator: formation\n", ["steps"], 0, "helix"), ["steps"]), ["helix"]);
});

test("each kind of step can be added and removed, and the comments stay", () => {
    const names = Object.keys(run("describe", "formation").$defs.step.properties).filter((name) => !["use", "with", "colour"].includes(name));
    for (const step of [...names.map(newStep), newUse(valueOf(FALL) as JsonObject, "tinted")]) {
        const added = insertItem(FALL, ["steps"], 1, step);
        assert.deepEqual(valueOf(added, ["steps", 1]), step);
        hashOf(added);
        assert.equal(deleteItem(added, ["steps"], 1), FALL);
    }
});
