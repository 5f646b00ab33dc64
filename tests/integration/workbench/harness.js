// Serves a copy of the examples, and opens the workbench on it in headless Chromium.
// MAPWRIGHT_BUILD names the build folder and MAPWRIGHT_CHROMIUM the browser, if they are not the usual ones.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { fileURLToPath, URL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../..", import.meta.url));
export const program = join(process.env.MAPWRIGHT_BUILD ?? join(root, "build"), "mapwright");

// WebGL is drawn by the processor, so that no graphics card is needed.
const BROWSER_FLAGS = ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-accelerated-2d-canvas"];

async function addressOf(server) {
    for await (const line of createInterface({ input: server.stdout })) {
        const found = /http:\/\/\S+/.exec(line);
        if (found) return found[0];
    }
    throw new Error("mapwright serve ended without an address");
}

export async function startWorkbench() {
    const folder = await mkdtemp(join(tmpdir(), "mapwright-"));
    await cp(join(root, "examples"), folder, { recursive: true });
    const server = spawn(program, ["serve", folder, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(server, "exit");
    process.on("exit", () => server.kill());
    const address = await addressOf(server);
    const executablePath = process.env.MAPWRIGHT_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({ executablePath, args: BROWSER_FLAGS });

    // Runs `use` on a page, such as "#recipe=mine.yaml&seed=2", which must log no error and ask no other server.
    async function withPage(fragment, use, viewport = { width: 1100, height: 640 }) {
        const page = await browser.newPage({ viewport });
        page.setDefaultTimeout(120_000);
        const complaints = [];
        page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
        page.on("pageerror", (error) => complaints.push(error.stack));
        page.on("request", (request) => {
            if (/^https?:/.test(request.url()) && !request.url().startsWith(address)) complaints.push(`asked for ${request.url()}`);
        });
        try {
            await page.goto(new URL(fragment, address).href);
            await use(page);
        } finally {
            await page.close();
            assert.deepEqual(complaints, []);
        }
    }

    async function stop() {
        await browser.close();
        server.kill();
        await ended;
        await rm(folder, { recursive: true });
    }
    return { folder, address, withPage, stop };
}

// Waits until the page has shown what was last asked of it, and gives that level's hash.
export async function settled(page) {
    return page.locator('main[aria-busy="false"][data-hash]').getAttribute("data-hash");
}
