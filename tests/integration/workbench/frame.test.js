// The workbench's frame. Most of it is tried on a small cavern, which needs no WebGL and so is quick.
import assert from "node:assert/strict";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertDownloadIsRemade, button, field, hashByCommand, press, runInShell, showPane, typeOption, unnamedControls } from "./frame.js";
import { settled, startWorkbench } from "./harness.js";

const CAVE = "# A little cave.\ngenerator: cavern\nrooms: [2, 2]\nkeys: 0 # few\nobstacles: 0.8\n";

let workbench;
before(async () => (workbench = await startWorkbench()));
after(() => workbench.stop());

const write = (path, text) => writeFile(join(workbench.folder, path), text);
const read = (path) => readFile(join(workbench.folder, path), "utf8");
const hashOf = (recipe, ...flags) => hashByCommand(workbench.folder, "generate", recipe, ...flags);
const shows = (page, hash) => page.locator(`main[aria-busy="false"][data-hash="${hash}"]`).waitFor();
const textOf = (page) => field(page, "Recipe text").inputValue();

async function withRecipe(path, text, use) {
    await write(path, text);
    await workbench.withPage(`#recipe=${encodeURIComponent(path)}`, async (page) => use(page, await settled(page)));
}

test("the gallery draws a recipe, which the keyboard opens and steps through", async () => {
    await write("it's a & b.yaml", CAVE);
    await workbench.withPage("", async (page) => {
        await field(page, "Find a recipe").fill("little cave");
        await page.locator("li:not([hidden]) img").evaluate((image) => image.decode());
        assert.deepEqual(await unnamedControls(page), []);
        for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
        assert.equal(await settled(page), hashOf("it's a & b.yaml"));
        for (const key of "]]][") await page.keyboard.press(key);
        assert.equal(await settled(page), hashOf("it's a & b.yaml", "--seed", "3"));
        assert.equal(await typeOption(page, "Seed", "18446744073709551615"), hashOf("it's a & b.yaml", "--seed", "18446744073709551615"));

        await page.getByRole("tab", { name: "Options" }).focus();
        for (const name of ["Recipe", "Seeds", "Search", "Options"]) {
            await page.keyboard.press("ArrowRight");
            await page.getByRole("tabpanel", { name }).waitFor();
            assert.deepEqual(await unnamedControls(page), []);
        }
        await page.keyboard.press("v");
        assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Cavern map");
        await page.keyboard.press("?");
        await page.getByRole("dialog", { name: "Keys" }).press("Escape");
        await button(page, "Check").press("Enter");
        await page.getByText("Passed").waitFor();
        await page.goBack();
        await field(page, "Find a recipe").waitFor();
    });
});

test("a drag regenerates as it goes, and is undone as one", () =>
    withRecipe("drag.yaml", CAVE, async (page, first) => {
        const { x, y, width } = await field(page, "rooms 1 slider").boundingBox();
        await page.mouse.move(x + width * 0.25, y + 10);
        await page.mouse.down();
        const midway = await settled(page);
        await page.mouse.move(x + width * 0.45, y + 10);
        assert.equal(new Set([first, midway, await settled(page)]).size, 3);
        await page.mouse.up();
        assert.equal(await press(page, "Control+z"), first);
        assert.equal(await textOf(page), CAVE);
        await field(page, "keys slider").focus();
        assert.equal(await press(page, "ArrowRight"), hashOf("drag.yaml", "--set", "keys=1"));
    }));

test("nested options are written into the text, and every format's command remakes its download", () =>
    withRecipe("nested's.yaml", `${CAVE}pins: { at: [5, 5], tile: solid } # lone\n`, async (page) => {
        for (const path of ["pins", "pins.0"]) await page.locator(`[data-path="${path}"] > details > summary`).click();
        await typeOption(page, "pins.0.size 1", 2);
        await field(page, "hazards lava").uncheck();
        await field(page, "movement").selectOption("jump");
        await button(page, "Reset obstacles").click();
        const settings = ["pins.size=[2, 1]", "hazards=spikes", "movement=jump"].flatMap((setting) => ["--set", setting]);
        assert.equal(await settled(page), hashOf("nested's.yaml", ...settings));
        assert.match(await textOf(page), /^# A little cave[^]*# few[^]*# lone/);

        await button(page, "Download").click();
        const formats = await page.getByRole("dialog").getByRole("radio").all();
        assert.ok(formats.length >= 6);
        for (const format of formats) {
            await format.check();
            if (await field(page, "Solution").isVisible()) await page.getByRole("dialog").getByLabel("Solution").check();
            assert.deepEqual(await unnamedControls(page), []);
            await assertDownloadIsRemade(page, workbench.folder);
        }
    }));

test("an error is shown at its line, unsaved text outlives a reload, and line ends are kept", () =>
    withRecipe("typed.yaml", `\uFEFF${CAVE.replaceAll("\n", "\r\n")}`, async (page, first) => {
        await showPane(page, "Recipe");
        await field(page, "Recipe text").fill(CAVE.replace("keys", "kyes"));
        await page.getByText(/^Line 4: unknown option "kyes"/).waitFor();
        assert.match(await page.locator(".is-wrong").textContent(), /^kyes/);
        assert.equal(await settled(page), first);

        await page.reload();
        await button(page, "Go to line 4").click();
        for (const key of ["Delete", "Delete", "Delete", "k", "e", "y", "End", "[", "p"]) await page.keyboard.press(key);
        assert.equal(await settled(page), first);
        await page.keyboard.press("Control+s");
        await page.getByText("Saved typed.yaml").waitFor();
        assert.equal(await read("typed.yaml"), `\uFEFF${CAVE.replace("few", "few[p").replaceAll("\n", "\r\n")}`);
    }));

test("a recipe that changes on disk is merged if it can be, and never overwritten", () =>
    withRecipe("shared.yaml", CAVE, async (page) => {
        await typeOption(page, "keys", 1);
        await write("shared.yaml", `${CAVE}movement: jump\n`);
        await shows(page, hashOf("shared.yaml", "--set", "keys=1"));

        const theirs = CAVE.replace("keys: 0", "keys: 2");
        await write("shared.yaml", theirs);
        await page.keyboard.press("Control+s");
        await page.getByText("Not saved").waitFor();
        assert.equal(await read("shared.yaml"), theirs);
        await button(page, "Load from disk").click();
        assert.equal(await settled(page), hashOf("shared.yaml"));
        await press(page, "Control+z");
        assert.match(await textOf(page), /keys: 1/);
    }));

test("a kit that is exported again is picked up", async () => {
    const exportKit = (model) => copyFile(join(workbench.folder, "kits/mine", model), join(workbench.folder, "piece.glb"));
    await exportKit("tunnel.glb");
    await withRecipe("kit.yaml", "generator: modules\ncount: 2\nopen_ends: true\npieces: piece.glb\n", async (page, first) => {
        await exportKit("track.glb");
        assert.notEqual(hashOf("kit.yaml"), first);
        await shows(page, hashOf("kit.yaml"));
    });
});

test("a saved level takes options as edits, and replaces only the file that it was opened from", async () => {
    await write("level.yaml", CAVE);
    hashOf("level.yaml", "-o", "level.json");
    await workbench.withPage("#level=level.json", async (page) => {
        const first = await settled(page);
        const edited = await typeOption(page, "keys", 1);
        assert.notEqual(edited, first);
        await button(page, "Download").click();
        await assertDownloadIsRemade(page, workbench.folder);
        for (const key of ["Escape", "Control+s"]) await page.keyboard.press(key);
        await page.getByText("Saved level.json").waitFor();
        assert.deepEqual([await settled(page), JSON.parse(await read("level.json")).hash], [edited, edited]);

        await typeOption(page, "keys", 0);
        const theirs = hashOf("level.yaml", "--seed", "9", "-o", "level.json");
        await page.keyboard.press("Control+s");
        await page.getByRole("alert").getByText(/level\.json.* left alone/).waitFor();
        assert.equal(JSON.parse(await read("level.json")).hash, theirs);
    });
});

test("sorted seeds give a taste, and a search for it gives a level that its command remakes", () =>
    withRecipe("sorted.yaml", CAVE, async (page) => {
        await showPane(page, "Seeds");
        await button(page, "Open seed 2").click();
        assert.equal(await settled(page), hashOf("sorted.yaml", "--seed", "2"));
        assert.ok(await button(page, "Learn").isDisabled());
        for (let seed = 1; seed <= 10; seed++) await button(page, `Seed ${seed} is ${seed % 2 ? "good" : "bad"}`).press("Enter");
        await button(page, "Learn").click();
        await button(page, "Use in the recipe").click();
        await page.getByRole("region", { name: "Metrics" }).getByText("taste").waitFor();

        await showPane(page, "Search");
        await field(page, "Budget").fill("24");
        await button(page, "Start search").click();
        const command = await field(page, "Search command").textContent();
        const best = await read("sorted-best-1.json");
        assert.match(command, /--maximize taste/);
        runInShell(workbench.folder, `rm sorted-best-1.json && ${command}`);
        assert.equal(await read("sorted-best-1.json"), best);

        await field(page, "Budget").fill("1000000");
        await button(page, "Start search").click();
        await page.getByText(/The best scores .* of 1000000/).waitFor();
        await button(page, "Stop").click();
        await page.getByRole("link", { name: "Open sorted-best-2.json" }).click();
        await shows(page, JSON.parse(await read("sorted-best-2.json")).hash);
    }));
