// Plays the 3D games by their keys. B hands the controls to a script, and T fast-forwards.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { settled, startWorkbench } from "./harness.js";

const SMALL = { width: 480, height: 300 };
let workbench;
before(async () => (workbench = await startWorkbench()));
after(() => workbench.stop());

function withGame(fragment, use) {
    async function start(page) {
        await settled(page);
        await page.keyboard.press("p");
        await page.locator(".play-figures dd").first().waitFor();
        await use(page);
    }
    return workbench.withPage(fragment, start, SMALL);
}

function figure(page, name, hasText) {
    return page.locator(`.play-figures dt:text-is("${name}") + dd`, { hasText });
}

// The page watches each frame, as a speed may come and go between two looks from outside.
async function holdUntilSpeed(page, key, low, high) {
    const reading = await figure(page, "km/h").elementHandle();
    const isWithin = ([node, from, to]) => Number(node.textContent) >= from && Number(node.textContent) < to;
    await Promise.all([page.waitForFunction(isWithin, [reading, low, high]), page.keyboard.down(key)]);
    await page.keyboard.up(key);
}

// Runs in the page.
function draggedSong(base64) {
    const { atob, DataTransfer, File } = globalThis;
    const dragged = new DataTransfer();
    dragged.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "mine.ogg", { type: "audio/ogg" }));
    return dragged;
}

async function autoplay(page) {
    await page.keyboard.press("b");
    await page.keyboard.press("t");
}

test("a person picks up a gun and fires it, and the script finishes the dungeon and gets the next seed", async () => {
    // A folder need not have recipes for guns and creatures.
    await rm(join(workbench.folder, "shapes/gun.yaml"));
    await withGame("#recipe=dungeon.yaml&seed=1", async (page) => {
        await page.keyboard.down("w");
        const full = await figure(page, "Ammo", /\d/).textContent();
        await page.keyboard.up("w");
        await page.keyboard.down("f");
        await figure(page, "Ammo", new RegExp(`^(?!${full}$)`)).waitFor();
        await page.keyboard.up("f");
        await autoplay(page);
        await figure(page, "Floor", "2").waitFor();
        await page.keyboard.press("t");
        assert.ok(Number(await figure(page, "Score").textContent()) > 1000);
        await page.keyboard.press("Escape");
        assert.equal(await page.locator(".play-hud").count(), 0);
        assert.match(page.url(), /seed=2/);
    });
});

test("the script drives a lap", async () => {
    await withGame("#recipe=race.yaml&seed=1", async (page) => {
        await autoplay(page);
        assert.match(await figure(page, "Best lap", /\d/).textContent(), /^0:[12]\d\.\d$/);
    });
});

test("a dropped song remakes the formation to its length, and a file that is no song changes nothing", async () => {
    const folder = join(workbench.folder, "formations");
    const song = await readFile(join(workbench.folder, "music/descent.ogg"));
    await writeFile(join(folder, "song-mine.ogg"), "someone else's file");
    const files = await readdir(folder);
    await withGame("#recipe=formations/gates.yaml&seed=1", async (page) => {
        await page.getByLabel("Song", { exact: true }).setInputFiles({ name: "mine.ogg", mimeType: "audio/ogg", buffer: Buffer.from("no music") });
        await page.getByText("is not a song that can be played").waitFor();
        assert.deepEqual(await readdir(folder), files);
        await page.locator(".game").dispatchEvent("drop", { dataTransfer: await page.evaluateHandle(draggedSong, song.toString("base64")) });
        await page.getByText("every beat of song2-mine.ogg").waitFor();
        await autoplay(page);
        await page.getByText(/\d+ of 12\d gems/).waitFor();
    });
    assert.equal(await readFile(join(folder, "song-mine.ogg"), "utf8"), "someone else's file");
    assert.deepEqual(await readFile(join(folder, "song2-mine.ogg")), song);
});

test("a town can be driven and walked", async () => {
    await writeFile(join(workbench.folder, "hamlet.yaml"), "generator: city\nsize: [3, 3]\n");
    await withGame("#recipe=hamlet.yaml&seed=1", async (page) => {
        await holdUntilSpeed(page, "w", 30, 200);
        await page.keyboard.press("e");
        await page.locator(".play-sight").waitFor();
        await holdUntilSpeed(page, "s", 20, 30);
    });
});
