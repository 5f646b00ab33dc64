// Works the workbench's frame as a user would, for the tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { program, settled } from "./harness.js";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const showPane = (page, name) => page.getByRole("tab", { name }).click();

export async function typeOption(page, path, value) {
    await field(page, path).fill(String(value));
    await field(page, path).press("Enter");
    return settled(page);
}

export async function press(page, key) {
    await page.keyboard.press(key);
    return settled(page);
}

export function hashByCommand(folder, ...words) {
    return JSON.parse(execFileSync(program, [...words, "--json"], { cwd: folder, encoding: "utf8" })).hash;
}

export function runInShell(folder, command) {
    const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
    execFileSync("sh", ["-c", command], { cwd: folder, env, stdio: "pipe" });
}

function unzipped(archive, name) {
    const script = "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))";
    return execFileSync("python3", ["-c", script, archive, name], { maxBuffer: 1 << 30 });
}

// Downloads what the open dialog has chosen, runs the command that it shows, and compares the two files.
export async function assertDownloadIsRemade(page, folder) {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download file").click()]);
    const name = basename(download.suggestedFilename(), ".zip");
    const bytes = name === download.suggestedFilename() ? await readFile(await download.path()) : unzipped(await download.path(), name);
    const command = await field(page, "Command").textContent();
    runInShell(folder, command);
    assert.ok(bytes.length > 0 && bytes.equals(await readFile(join(folder, name))), `the download differs from what this writes: ${command}`);
}

// The controls in sight that a screen reader could not name.
export async function unnamedControls(page) {
    const tree = await page.locator("body").ariaSnapshot();
    return tree.match(/^ *- (button|link|textbox|searchbox|slider|spinbutton|checkbox|radio|combobox|tab|application)(?! ")\b.*$/gm) ?? [];
}
