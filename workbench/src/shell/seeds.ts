// A page of seeds as pictures, to open or to sort into good and bad.
import "./explore.css";
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Generator, Source } from "../service/types";
import { iconButton } from "./icons";
import { type Seed, seedAfter } from "./seed";
import { tasteForm } from "./taste";
import { Thumbnails } from "./thumbnails";
import { goToSeed } from "./toolbar";
import { Verdicts } from "./verdicts";

const PAGE = 12;

interface Cell {
    root: HTMLElement;
    update(): void;
}

function cellOf(bench: Bench, source: Source, thumbnails: Thumbnails, verdicts: Verdicts, onVerdict: () => void): Cell {
    const { seed = 1 } = source;
    const buttons = (["good", "bad"] as const).map((verdict) => {
        const button = iconButton(verdict === "good" ? "tick" : "cross", `Seed ${seed} is ${verdict}`, () => {
            verdicts.toggle(source, verdict);
            onVerdict();
        });
        return Object.assign(button, { value: verdict });
    });
    const picture = thumbnails.of(source, bench.shown?.facts.generator as Generator, () => buttons.forEach((button) => (button.disabled = true)));
    const open = element("button", { class: "open", "aria-label": `Open seed ${seed}`, onclick: () => goToSeed(bench, seed) }, picture);
    const root = element("li", {}, open, element("div", { class: "form-row" }, element("span", {}, String(seed)), ...buttons));
    function update(): void {
        open.ariaCurrent = String(seed === bench.source.seed);
        for (const button of buttons) button.ariaPressed = String(verdicts.of(source) === button.value);
    }
    return { root, update };
}

/** `redraw` is for when a file has changed on disk, which no source tells. */
export function seedsPane(bench: Bench, closed: AbortSignal): { root: HTMLElement; redraw(): void } {
    const verdicts = new Verdicts(bench.source.recipe ?? "");
    const grid = element("ul", { class: "seed-grid" });
    const range = element("span", { role: "status" });
    const taste = tasteForm(bench, verdicts, () => {
        verdicts.clear();
        update();
    });
    let first: Seed = seedAfter(bench.source.seed, -Number((BigInt(bench.source.seed || 1) - 1n) % BigInt(PAGE)));
    let cells: Cell[] = [];
    let thumbnails: Thumbnails | undefined;
    let drawn: string | undefined;

    function update(): void {
        for (const cell of cells) cell.update();
        taste.update();
    }

    function redraw(): void {
        if (!bench.shown || closed.aborted) return;
        const { recipe, text, set = {} } = bench.shown.source;
        const seeds = [...new Set(Array.from({ length: PAGE }, (_, index) => seedAfter(first, index)))];
        drawn = JSON.stringify([text, set]);
        thumbnails?.dispose();
        const pictures = (thumbnails = new Thumbnails(bench.client, 360));
        cells = seeds.map((seed) => cellOf(bench, { recipe, text, set, seed }, pictures, verdicts, update));
        grid.replaceChildren(...cells.map((cell) => cell.root));
        range.textContent = `Seeds ${first} to ${seeds.at(-1)}`;
        update();
    }

    function turn(pages: number): void {
        first = seedAfter(first, pages * PAGE) || 1;
        redraw();
    }
    bench.on("shown", () => (drawn === JSON.stringify([bench.shown?.source.text, bench.shown?.source.set ?? {}]) ? update() : redraw()));
    closed.addEventListener("abort", () => thumbnails?.dispose());
    const head = element("div", { class: "pane-head form-row" }, range, iconButton("previous", "Earlier seeds", () => turn(-1)), iconButton("next", "Later seeds", () => turn(1)));
    return { root: element("div", { class: "seeds-pane" }, head, element("div", { class: "scroller" }, grid), taste.root), redraw };
}
