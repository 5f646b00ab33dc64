// The cavern's view and game, and the editors of formation steps and shape graphs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { program, settled, startWorkbench } from "./harness.js";

const RECIPES = {
    "nook.yaml": "generator: cavern\nrooms: [2, 2]\nroom_size: [12, 10]\nkeys: 1\ncollectibles: 2\n",
    // The player can flip out of the pit at 5,8 only while the ceiling above it is safe.
    "pit.yaml": `generator: cavern
rooms: [1, 1]
room_size: [12, 10]
hazards: []
keys: 0
collectibles: 0
templates:
  - rows: |
      ############
      #..........#
      #..........#
      #...###....#
      #..........#
      #..........#
      #..........#
      #####.######
      #####.######
      ############
`,
    "fall.yaml": "generator: formation\nlength: 20\nsteps:\n  # the wall\n  - cylinder: { blocks: 4 } # sparse\n  - scale: 2\n  - color: red\n",
    "doll.yaml": `generator: shape
segments: 8
nodes:
  body: { box: { size: 0.8 } } # the trunk
  head: { sphere: 0.45 }
  neck: { move: { of: head, by: [0, 0.7, 0] } }
  doll: { union: [body, neck] }
`,
};

let workbench;
before(async () => {
    workbench = await startWorkbench();
    for (const [name, text] of Object.entries(RECIPES)) await writeFile(join(workbench.folder, name), text);
});
after(() => workbench.stop());

const button = (page, name) => page.getByRole("button", { name, exact: true });
const editsOf = (page) => page.locator(".edit-list li").allTextContents();

async function drawn(page) {
    await settled(page);
    await page.locator('.stage[aria-busy="false"]').waitFor();
    return settled(page);
}

async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
    return drawn(page);
}

// Where a tile is on the screen, while the whole map is seen.
async function pixelOf(page, [columns, rows], x, y) {
    const box = await page.getByLabel("Cavern map").boundingBox();
    const scale = Math.min((box.width - 28) / columns, (box.height - 92) / rows);
    return [box.x + box.width / 2 + (x + 0.5 - columns / 2) * scale, box.y + box.height / 2 + (y + 0.5 - rows / 2) * scale];
}

async function savedText(page, name) {
    await button(page, "Save").click();
    await page.locator(".unsaved").waitFor({ state: "hidden" });
    return readFile(join(workbench.folder, name), "utf8");
}

test("rooms and regions are pinned and rerolled by keyboard, as the command would, and undone", () =>
    workbench.withPage("#recipe=nook.yaml&seed=1", async (page) => {
        const first = await drawn(page);
        await page.getByLabel("Cavern map").focus();
        const rerolled = await press(page, "n", "r");
        const run = (...words) => JSON.parse(execFileSync(program, [...words, "-o", "nook.json", "--json"], { cwd: workbench.folder })).hash;
        assert.equal(first, run("generate", "nook.yaml"));
        assert.equal(rerolled, run("edit", "nook.json", "--reroll", "r0_0", "--seed", "1"));
        assert.notEqual(rerolled, first);
        assert.equal(await press(page, "Control+z"), first);
        assert.equal(await press(page, "Control+Shift+z"), rerolled);

        await press(page, "Shift+ArrowRight", "Shift+ArrowDown", "Shift+ArrowRight", "k");
        await button(page, "Unpin").click();
        await drawn(page);
        assert.deepEqual(await editsOf(page), ["reroll r0_0", "pin 6,5,8,6", "unpin 6,5,8,6"]);
    }));

test("each overlay, a zoom and a drag change the picture", () =>
    workbench.withPage("#recipe=nook.yaml&seed=1", async (page) => {
        const pictures = new Set();
        async function look() {
            await drawn(page);
            pictures.add(await page.getByLabel("Cavern map").evaluate((canvas) => canvas.toDataURL()));
        }
        await look();
        for (const name of ["Rooms", "Solution", "Reachable"]) {
            await button(page, name).click();
            if (name === "Reachable") await page.getByText("anyone reaches").waitFor();
            await look();
        }
        await page.mouse.move(...(await pixelOf(page, [24, 20], 0, 0)));
        await page.mouse.wheel(0, -300);
        await page.mouse.down();
        await page.mouse.move(...(await pixelOf(page, [24, 20], 5, 5)));
        await page.mouse.up();
        await look();
        assert.equal(pictures.size, 5);
        assert.equal(await page.getByLabel("Under the cursor").textContent(), "0,0 · solid · r0_0");
    }));

test("a tile that traps the player is shown as such, and joins the level once it is mended", () =>
    workbench.withPage("#recipe=pit.yaml&seed=1", async (page) => {
        const first = await drawn(page);
        async function toggle(x, y) {
            await page.mouse.click(...(await pixelOf(page, [12, 10], x, y)));
            return drawn(page);
        }
        const objection = page.locator(".tiles-objection");
        await button(page, "Spikes").click();
        assert.equal(await toggle(5, 4), first);
        assert.match(await objection.innerText(), /This traps the player[^]*stuck at tile 5,8/);
        await page.getByText("the way there").waitFor();
        assert.equal(await press(page, "Control+z"), first);
        assert.ok(await objection.isHidden());

        await toggle(5, 4);
        await button(page, "Rock").click();
        assert.equal(await toggle(5, 8), first);
        assert.match(await objection.innerText(), /stuck at tile 5,7/);
        assert.notEqual(await toggle(5, 7), first);
        assert.ok(await objection.isHidden());
        assert.deepEqual(await editsOf(page), ["swap t5_4=spikes; swap t5_8=solid; swap t5_7=solid"]);
        assert.equal(await press(page, "Control+z"), first);
    }));

test("a thing is dragged to another tile, and collectibles come and go", () =>
    workbench.withPage("#recipe=pit.yaml&seed=1", async (page) => {
        await drawn(page);
        await page.getByLabel("Cavern map").focus();
        await press(page, "5", "ArrowUp", "Enter");
        const [x, y] = (await page.getByLabel("Under the cursor").textContent()).match(/\d+/g).map(Number);
        await press(page, "1");
        await page.mouse.move(...(await pixelOf(page, [12, 10], x, y)));
        await page.mouse.down();
        await page.mouse.move(...(await pixelOf(page, [12, 10], 5, 8)));
        await page.mouse.up();
        await drawn(page);
        await press(page, "Delete");
        assert.deepEqual(await editsOf(page), [`add collectible=${x},${y}`, "move collectible1=5,8", "remove collectible1"]);
    }));

test("the scripted player finishes a cavern of each movement, and the next seed follows", async () => {
    for (const movement of ["flip", "jump"]) {
        await writeFile(join(workbench.folder, `${movement}.yaml`), `${RECIPES["nook.yaml"]}movement: ${movement}\n`);
        await workbench.withPage(`#recipe=${movement}.yaml&seed=1`, async (page) => {
            const first = await drawn(page);
            for (const key of ["p", "b", "t"]) await page.keyboard.press(key);
            await page.getByText(/Cleared in .* with 0 deaths/).waitFor({ state: "attached" });
            await page.keyboard.press("Escape");
            assert.notEqual(await drawn(page), first);
            assert.equal(await page.locator("#seed").inputValue(), "2");
        });
    }
});

test("formation steps are moved, added, changed and removed, and keep their comments", () =>
    workbench.withPage("#recipe=fall.yaml&seed=1", async (page) => {
        const first = await settled(page);
        const titles = () => page.locator(".step-head strong").allTextContents();
        await page.locator(".step-head").first().focus();
        await page.keyboard.press("Alt+ArrowDown");
        assert.deepEqual(await titles(), ["scale", "cylinder", "color"]);
        assert.notEqual(await settled(page), first);
        await page.locator(".step-bar").nth(2).dragTo(page.locator(".step-bar").first(), { sourcePosition: { x: 40, y: 20 } });
        assert.deepEqual(await titles(), ["color", "scale", "cylinder"]);
        for (const key of ["Delete", "Delete", "Control+z"]) await page.keyboard.press(key);
        await page.getByLabel("Add to Steps: kind").selectOption("glow");
        await button(page, "Add to Steps").click();
        await page.getByLabel("steps.2.glow", { exact: true }).fill("0.25");
        await page.keyboard.press("Enter");
        const text = "generator: formation\nlength: 20\nsteps:\n  - scale: 2\n  # the wall\n  - cylinder: { blocks: 4 } # sparse\n  - { glow: 0.25 }\n";
        assert.equal(await savedText(page, "fall.yaml"), text);
    }));

test("a shape's nodes are added, wired, changed and randomised", () =>
    workbench.withPage("#recipe=doll.yaml&seed=1", async (page) => {
        const first = await settled(page);
        const node = (name) => page.locator(`[data-node="${name}"]`);
        await button(page, "Randomise").click();
        assert.notEqual(await settled(page), first);
        await page.keyboard.press("Control+z");
        assert.equal(await settled(page), first);

        await node("head").dragTo(node("doll"));
        assert.equal(await node("doll").getAttribute("aria-label"), "doll: union of body, neck, head");
        await node("doll").dragTo(node("neck"));
        await page.getByText('would make "neck" a part of itself').waitFor();
        await node("neck").click();
        await page.keyboard.press("Delete");
        await page.keyboard.press("ArrowUp");
        await page.keyboard.press("ArrowLeft");
        await page.getByLabel("Add a node: kind").selectOption("twist");
        await button(page, "Add a node").click();
        await page.getByLabel("nodes.twist.twist.angle", { exact: true }).fill("40");
        await page.getByLabel("Node's name").fill("wrung");
        await page.keyboard.press("Enter");
        assert.notEqual(await settled(page), first);
        const nodes = "  body: { box: { size: 0.8 } } # the trunk\n  head: { sphere: 0.45 }\n  doll: { union: [wrung, head] }\n  wrung:\n    twist: { of: body, angle: 40 }\n";
        assert.equal(await savedText(page, "doll.yaml"), `generator: shape\nsegments: 8\nnodes:\n${nodes}output: doll\n`);
    }));
