// browse_report.js PAGE: uses a batch report in headless Chromium, and prints what it saw as JSON.
// The browser is the chromium on PATH, unless MAPWRIGHT_CHROMIUM names another.
import { execFileSync } from "node:child_process";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const executablePath = process.env.MAPWRIGHT_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
const page = await browser.newPage();
const address = pathToFileURL(process.argv[2]).href;
const seen = { complaints: [] };
page.on("console", (message) => seen.complaints.push(message.text()));
page.on("pageerror", (error) => seen.complaints.push(String(error)));
page.on("request", (request) => {
    if (request.url() !== address && !request.url().startsWith("data:")) seen.complaints.push(`asked for ${request.url()}`);
});
await page.goto(address);

const texts = (selector) => page.locator(selector).allTextContents();
const each = (selector, read) => page.locator(selector).evaluateAll(read);
seen.title = await page.title();
seen.basis = await page.textContent("#basis");
seen.tags = await each("body *", (all) => [...new Set(all.map((element) => element.localName))]);
seen.distributions = await texts("#distributions h3");
seen.explanations = await texts("#slow tbody th");
seen.causes = await texts(".cause b");
seen.figures = await each("figure[data-hash]", (figures) =>
    figures.map((figure) => ({
        hash: figure.dataset.hash,
        command: figure.querySelector("code").textContent,
        width: figure.querySelector("img")?.naturalWidth ?? 0,
    })),
);

if (await page.locator("#range").count()) {
    seen.boxes = await texts("#split .box title");
    seen.cells = await texts("#range .cell title");
    seen.readouts = [(await texts(".readout"))[0]];
    await page.locator("#range svg").first().focus();
    for (const key of ["ArrowUp", "ArrowDown"]) {
        await page.keyboard.press(key);
        seen.readouts.push((await texts(".readout"))[0]);
    }
    // Every choice of every menu must draw.
    await each("select", (menus) => {
        for (const menu of menus)
            for (let index = menu.options.length; index-- > 0; ) {
                menu.selectedIndex = index;
                for (const type of ["input", "change"]) menu.dispatchEvent(new globalThis.Event(type, { bubbles: true }));
            }
    });
    if (seen.explanations.length > 0) {
        await page.locator("#slow button").first().press("Enter");
        seen.splitBy = await page.locator("#split-by").inputValue();
    }
}
await page.setViewportSize({ width: 380, height: 700 });
[seen.narrowWidth] = await each("html", (roots) => roots.map((root) => root.scrollWidth));
await browser.close();
process.stdout.write(JSON.stringify(seen));
