// A designer's whole round with each generator: generate, tweak, edit, undo, save, reload and download.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertDownloadIsRemade, button, field, hashByCommand, press, showPane, typeOption, unnamedControls } from "./frame.js";
import { settled, startWorkbench } from "./harness.js";

const VIEWPORT = { width: 820, height: 400 };

async function pressInStage(page, ...keys) {
    await page.locator('.view > :not([aria-busy="true"]) [role="application"]').focus();
    for (const key of keys) await page.keyboard.press(key);
}

// Each recipe has a line `OPTION: OLD # stays`, and each `edit` rerolls a part of the level in its view.
const ROUNDS = {
    modules: {
        recipe: "pieces: [kits/mine/junction.glb, kits/mine/tunnel.glb, { file: kits/mine/cap.glb, cap: true }]",
        tweak: ["count", 8, 6],
        edit: (page) => pressInStage(page, "n", "r"),
        format: "glb",
    },
    terrain: {
        recipe: "size: [256, 60, 256]\nstep: [64, 10, 64]\nresolution: 33",
        tweak: ["dispersion", 0.6, 0.9],
        edit: (page) => pressInStage(page, "n", "r"),
        format: "r16",
    },
    cavern: {
        recipe: "rooms: [2, 2]",
        tweak: ["keys", 0, 1],
        edit: (page) => pressInStage(page, "Enter", "r"),
        format: "tmj",
    },
    formation: {
        recipe: "steps:\n  - cylinder: { blocks: 6, radius: 8, layer_delta: 10 }\n  - scale: [1, 3]",
        tweak: ["length", 40, 60],
        edit: (page) => pressInStage(page, "n", "r"),
        format: "obj",
    },
    shape: {
        recipe: "nodes:\n  ball: { sphere: { radius: [0.5, 1] } }",
        tweak: ["segments", 8, 12],
        edit: (page) => pressInStage(page, "r"),
        format: "gltf",
    },
    city: {
        recipe: "size: [3, 3]\ndensity: 0.1\ntrees: 0\nfurnishing: 0",
        tweak: ["block", 60, 70],
        edit: (page) => pressInStage(page, "n", "r"),
        format: "xodr",
    },
};

let workbench;
before(async () => (workbench = await startWorkbench()));
after(() => workbench.stop());

async function goRound(page, generator, textWith) {
    const { folder } = workbench;
    const { tweak: [option, , value], edit, format } = ROUNDS[generator];
    const recipe = `small-${generator}.yaml`;
    const generated = await settled(page);
    assert.equal(generated, hashByCommand(folder, "generate", recipe, "--seed", "3"));

    await showPane(page, "Options");
    const tweaked = await typeOption(page, option, value);
    assert.notEqual(tweaked, generated);
    await edit(page);
    await page.getByRole("region", { name: "Edits" }).getByText(/^reroll /).waitFor();
    const edited = await settled(page);
    assert.notEqual(edited, tweaked);
    assert.deepEqual(await unnamedControls(page), []);
    assert.equal(await press(page, "Control+z"), tweaked);
    assert.equal(await press(page, "Control+Shift+z"), edited);

    await button(page, "Download").click();
    await page.locator(`input[value="${format}"]`).check();
    await assertDownloadIsRemade(page, folder);
    await page.keyboard.press("Escape");

    await page.keyboard.press("Control+s");
    await field(page, "Level file").fill(`${generator}.json`);
    await page.keyboard.press("Enter");
    await page.getByText(`Saved ${generator}.json.`).waitFor();
    assert.equal(await readFile(join(folder, recipe), "utf8"), textWith(value));
    assert.equal(hashByCommand(folder, "export", `${generator}.json`, "-o", "again.json"), edited);

    await page.reload();
    assert.equal(await settled(page), edited);
    assert.ok(await page.getByText("Unsaved", { exact: true }).isHidden());
}

for (const [generator, { recipe, tweak }] of Object.entries(ROUNDS))
    test(`${generator}: generate, tweak, edit, undo, download, save and reload`, async () => {
        const textWith = (value) => `# Small.\ngenerator: ${generator}\n${tweak[0]}: ${value} # stays\n${recipe}\n`;
        await writeFile(join(workbench.folder, `small-${generator}.yaml`), textWith(tweak[1]));
        await workbench.withPage(`#recipe=small-${generator}.yaml&seed=3`, (page) => goRound(page, generator, textWith), VIEWPORT);
    });
