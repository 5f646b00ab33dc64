// The 3D stage, used by mouse and by keyboard: its camera, its overlays and its edits.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { settled, startWorkbench } from "./harness.js";

// Small, as Chromium draws them on the processor.
const RECIPES = {
    "pit.yaml": `generator: modules
count: 12
navmesh: true
bounds: { min: [-30, -40, -90], max: [30, 40, 90] }
pieces:
  - { file: kits/mine/cavern.glb, start: true, max: 1 }
  - { file: kits/mine/tunnel.glb }
  - { file: kits/mine/track.glb }
  - { file: kits/mine/cap.glb, cap: true }
props: [{ file: kits/props/barrel.glb, count: 2, in: cavern }]`,
    "field.yaml": `generator: terrain
type: levelled
size: [128, 40, 128]
step: [32, 4, 32]
resolution: 33
scatter: [{ file: kits/nature/pine.glb, scale: 2, spacing: 6, density: 0 }]`,
    "fall.yaml": "generator: formation\nlength: 60\nsteps: [{ scatter: { count: 40 } }]",
    "hamlet.yaml": "generator: city\nsize: [3, 3]\nblock: 60",
};
const VIEWPORT = { width: 900, height: 480 };

let workbench;
before(async () => {
    workbench = await startWorkbench();
    for (const [name, text] of Object.entries(RECIPES)) await writeFile(join(workbench.folder, name), text);
});
after(() => workbench.stop());

function stageOf(page) {
    const canvas = page.getByRole("application", { name: "Level in 3D" });
    const button = (name) => page.getByRole("button", { name, exact: true });
    const ready = () => page.locator('.stage[aria-busy="false"]').waitFor();

    // Does something that makes a level, and gives the source that was asked for and the facts that came back.
    async function making(act) {
        const reply = page.waitForResponse("**/v1/inspect");
        await act();
        const response = await reply;
        await ready();
        const facts = await response.json();
        assert.equal(facts.error?.message, undefined);
        return { ...facts, plan: facts.saved.plan, edit: response.request().postDataJSON().steps?.at(-1)?.edits[0] };
    }

    async function middle() {
        const { x, y, width, height } = await canvas.boundingBox();
        return [x + width / 2, y + height / 2];
    }

    async function drag([x0, y0], [x1, y1]) {
        const [x, y] = await middle();
        await page.mouse.move(x + x0, y + y0);
        await page.mouse.down();
        await page.mouse.move(x + x1, y + y1, { steps: 3 });
        await page.mouse.up();
    }

    // The middle of the picture, which no button or legend covers.
    async function picture() {
        await page.locator('.stage[aria-busy="false"] canvas[aria-busy="false"]').waitFor();
        const [x, y] = await middle();
        return (await page.screenshot({ clip: { x: x - 130, y: y - 90, width: 260, height: 180 } })).toString("base64");
    }

    async function find(id) {
        await page.getByLabel("Id to find").fill(id);
        await page.keyboard.press("Enter");
    }

    async function keys(...names) {
        for (const name of names) await canvas.press(name);
    }
    const selected = () => page.locator(".stage-panel .stage-spoken").textContent();
    const edits = () => page.locator(".edit-list li").allTextContents();
    return { page, button, ready, making, middle, drag, picture, find, keys, selected, edits };
}

function onStage(recipe, use) {
    async function start(page) {
        const stage = stageOf(page);
        await stage.ready();
        await use(stage);
    }
    return workbench.withPage(`#recipe=${recipe}`, start, VIEWPORT);
}

test("modules: each overlay changes the picture, and the camera stays put through a change", () =>
    onStage("pit.yaml", async ({ page, button, making, drag, picture, keys }) => {
        const offered = await page.getByRole("group", { name: "Overlays" }).getByRole("button").allTextContents();
        assert.deepEqual(offered, ["Height", "Cutaway", "Skeletons", "Sockets", "Colliders", "Navmesh", "Main path", "Failed tries", "Markers"]);
        const pictures = [await picture()];
        for (const name of offered) {
            await button(name).click();
            pictures.push(await picture());
        }
        await drag([0, 0], [40, 10]);
        pictures.push(await picture());
        await keys("ArrowLeft", "+");
        pictures.push(await picture());
        assert.equal(new Set(pictures).size, pictures.length);

        await making(() => keys("]"));
        await making(() => keys("["));
        assert.ok((await picture()) === pictures.at(-1));
    }));

test("modules: a piece is selected, bent, pinned and rerolled, a prop is moved, and all of it is undone", () =>
    onStage("pit.yaml", async ({ page, button, ready, making, middle, drag, find, keys, selected, edits }) => {
        const first = await settled(page);
        await find("p0");
        await keys("Escape");
        assert.equal(await selected(), "");
        await page.mouse.click(...(await middle()));
        assert.equal(await selected(), "Selected p0");
        const was = await page.getByRole("spinbutton", { name: "X", exact: true }).inputValue();
        const moved = await making(() => drag([0, 0], [6, 0]));
        assert.ok(Math.abs(moved.plan.props[0].position[0] - Number(was)) > 0.01);
        assert.equal((await making(() => keys("Delete"))).plan.props.length, 1);

        await find("m0");
        const dial = page.getByRole("slider", { name: "Lumpy" });
        await making(() => dial.press("Home"));
        assert.equal((await making(() => page.keyboard.press("ArrowRight"))).plan.pieces[0].dials.Lumpy, 0.01);
        await making(() => keys("k"));
        assert.equal(await button("Pin").getAttribute("aria-pressed"), "true");
        await button("Pins").waitFor();
        await keys("n");
        const rerolled = await making(() => keys("r"));
        assert.equal(rerolled.edit, "reroll m1");
        const heir = (await selected()).replace("Selected ", "");
        assert.ok(heir !== "m1" && rerolled.plan.pieces.some(({ id }) => id === heir));

        const attached = await making(async () => {
            await find(rerolled.plan.pieces.findLast(({ name }) => name === "cap").id);
            await page.getByLabel("Piece to attach").selectOption("tunnel");
            await button("Attach").click();
        });
        const newest = await selected();
        assert.equal(attached.plan.pieces.find(({ id }) => newest === `Selected ${id}`).name, "tunnel");

        await find("m0");
        await dial.press("End");
        await page.getByText(/is pinned/).waitFor();
        await ready();
        assert.equal(await dial.inputValue(), "0.01");

        await keys(...(await edits()).map(() => "Control+z"));
        assert.equal(await settled(page), first);
        await keys("Control+Shift+z");
        assert.equal(await settled(page), moved.hash);
    }));

test("terrain: weights are painted, a point is dragged, and a region is pinned", () =>
    onStage("field.yaml", async ({ page, button, making, drag, find, keys, selected, edits }) => {
        await button("Paint").click();
        await page.getByRole("slider", { name: "Radius" }).press("End");
        const painted = await making(() => drag([-60, 0], [60, 0]));
        assert.ok(painted.plan.options.scatter[0].strokes[0].points.length > 1);
        await keys("n");
        assert.match(await selected(), /^Selected s0_/);
        await page.getByRole("slider", { name: "Weight" }).press("Home");
        assert.deepEqual((await making(() => keys("Enter"))).plan.options.scatter[0].strokes.map(({ weight }) => weight), [1, 0]);
        assert.equal(await selected(), "");
        const saved = page.waitForResponse((response) => response.request().method() === "PUT");
        await keys("Control+s");
        await saved;
        await page.getByText("Unsaved").waitFor({ state: "hidden" });
        assert.match(await readFile(join(workbench.folder, "field.yaml"), "utf8"), /strokes/);

        await find("p2_2");
        await keys("3");
        await making(() => drag([0, 0], [0, -30]));
        const [step, ...others] = await edits();
        const height = Number(/^move p2_2=([\d.]+)$/.exec(step)[1]);
        assert.ok(height > painted.ground.lattice[12][1] + 2 && others.length === 0);
        assert.ok((await making(() => keys("Alt+PageDown"))).ground.lattice[12][1] < height);

        await keys("Home", "2", "Enter", "Shift+ArrowRight", "Shift+ArrowUp", "Enter");
        const pinned = await making(() => keys("k"));
        assert.equal(await selected(), `Selected ${pinned.plan.pinned_areas[0]}`);
        await keys("5");
        await making(() => keys("Enter"));
        assert.equal(await selected(), "Selected a1");
    }));

test("city: lanes are drawn, a building is swapped and a dragged region is rerolled", () =>
    onStage("hamlet.yaml", async ({ page, button, making, drag, picture, keys }) => {
        const plain = await picture();
        await button("Lanes").click();
        assert.ok((await picture()) !== plain);
        await button("Region").click();
        await drag([-90, -50], [90, 70]);
        const first = await settled(page);
        const rerolled = await making(() => button("Reroll").click());
        assert.match(rerolled.edit, /^reroll [-\d.]+(,[-\d.]+){3}$/);
        assert.notEqual(rerolled.hash, first);
        await keys("Shift+N");
        assert.match((await making(() => button("Swap").click())).edit, /^swap b\d+=/);
    }));

test("formation: an object is moved by its numbers, and a stretch is pinned", () =>
    onStage("fall.yaml", async ({ page, button, making, keys, selected }) => {
        await keys("n");
        const id = (await selected()).replace("Selected ", "");
        await page.getByRole("spinbutton", { name: "X", exact: true }).fill("44");
        const moved = await making(() => page.keyboard.press("Enter"));
        assert.equal(moved.plan.objects.find((object) => object.id === id).position[0], 44);
        await button("Select the region round it").click();
        const [{ from, to }] = (await making(() => button("Pin").click())).plan.edits.pinned;
        assert.equal(await selected(), `Selected ${from}..${to}`);
    }));

test("shape: a pinned value survives a reroll of the rest", () =>
    onStage("shapes/gun.yaml", async ({ button, making, keys }) => {
        const { values } = (await making(() => button("Pin reach").click())).plan;
        const rerolled = (await making(() => keys("r"))).plan.values;
        assert.deepEqual(rerolled.reach.value, values.reach.value);
        assert.notDeepEqual(rerolled.body.value, values.body.value);
    }));
