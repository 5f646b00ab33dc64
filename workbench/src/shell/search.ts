// Runs a search of the recipe on screen, and shows its best score as it goes.
import "./explore.css";
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Client } from "../service/client";
import type { Generator, SearchState } from "../service/types";
import { linkTo } from "./address";
import { searchCommandOf } from "./command";
import { labelled, Outcome } from "./dialog";
import { commandBox } from "./download";
import type { OpenFile } from "./open-file";
import { figure } from "./readings";
import { Thumbnails } from "./thumbnails";

/** The first that a level has is offered: the recipe's own measures, and then one that varies from seed to seed. */
const OBJECTIVES = ["score", "taste", "path_length", "solution_length", "mean_slope", "road_length", "objects", "volume"];

/** The best score against the share of the budget that is spent. */
function scoreCurve(): { root: SVGElement; draw(states: SearchState[]): void } {
    const [root, line] = ["svg", "polyline"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    const attributes = { class: "curve", viewBox: "0 -10 100 120", preserveAspectRatio: "none", role: "img", "aria-label": "Best score so far" };
    for (const [name, value] of Object.entries(attributes)) root.setAttribute(name, value);
    root.append(line);

    function draw(states: SearchState[]): void {
        const scored = states.flatMap(({ score, evaluations, budget }) => (typeof score === "number" ? [{ score, x: (100 * evaluations) / budget }] : []));
        // The best score only ever moves one way.
        const [low, high] = [scored[0]?.score ?? 0, scored.at(-1)?.score ?? 0].sort((one, other) => one - other);
        const y = (score: number) => (high > low ? (100 * (high - score)) / (high - low) : 50);
        line.setAttribute("points", scored.map(({ x, score }, index) => `${x},${y((scored[index - 1] ?? { score }).score)} ${x},${y(score)}`).join(" "));
    }
    return { root, draw };
}

function progressOf({ evaluations, budget, failures, seconds, score }: SearchState): string {
    const best = typeof score === "number" ? `The best scores ${figure(score)}` : "No sound level yet";
    return `${best}, after ${evaluations} of ${budget} levels in ${seconds.toFixed(1)} s.${failures ? ` ${failures} failed.` : ""}`;
}

/** A name beside the recipe that no saved level has, so that a search replaces nothing. */
async function unusedPath(client: Client, recipe: string): Promise<string> {
    const taken = new Set((await client.list()).levels.map((level) => level.path));
    for (let number = 1; ; number++) {
        const path = `${recipe.replace(/\.[^./]*$/, "")}-best-${number}.json`;
        if (!taken.has(path)) return path;
    }
}

function aimFields(bench: Bench): { rows: HTMLElement[]; read(): { aim: string; objective: string; budget: number; seed: number } } {
    const aim = element("select", {}, element("option", { value: "maximize" }, "Maximize"), element("option", { value: "minimize" }, "Minimize"));
    const objective = element("input", { list: "metric-names", required: true, placeholder: "A metric, or an expression of them", spellcheck: "false" });
    const names = element("datalist", { id: "metric-names" });
    const budget = element("input", { type: "number", min: 1, max: 1_000_000, value: 200, required: true });
    const seed = element("input", { type: "number", min: 0, value: 1, required: true });
    bench.on("shown", () => {
        const metrics = Object.keys(bench.shown?.facts.metrics ?? {});
        names.replaceChildren(...metrics.map((value) => element("option", { value })));
        // It fills the field until the user has typed there.
        objective.defaultValue = OBJECTIVES.find((name) => metrics.includes(name)) ?? metrics[0] ?? "";
    });
    return {
        rows: [labelled("Aim", aim), labelled("Objective", objective), names, labelled("Budget", budget), labelled("Search seed", seed)],
        read: () => ({ aim: aim.value, objective: objective.value, budget: budget.valueAsNumber, seed: seed.valueAsNumber }),
    };
}

export function searchPane(bench: Bench, file: OpenFile, closed: AbortSignal): HTMLElement {
    const fields = aimFields(bench);
    const start = element("button", { class: "primary" }, "Start search");
    const stop = element("button", { type: "button", disabled: true, onclick: stopSearch }, "Stop");
    const bar = element("progress", { "aria-label": "Search progress" });
    const curve = scoreCurve();
    const live = element("div", { hidden: true }, bar, curve.root);
    const outcome = new Outcome();
    const result = element("div", { class: "result" });
    const thumbnails = new Thumbnails(bench.client, 640);
    const channel = `search ${Math.random()}`;
    let running: AbortController | undefined;
    let states: SearchState[] = [];

    /** Any other request on its channel has a search end after its round, and save the best so far. */
    function stopSearch(): void {
        stop.disabled = true;
        if (typeof states.at(-1)?.score !== "number") return running?.abort();
        bench.client.inspect({ ...bench.shown?.source, channel }).catch(() => {});
    }

    async function search(signal: AbortSignal): Promise<string> {
        const { source } = bench;
        const { recipe = "", text, set } = source;
        const aims = fields.read();
        const path = await unusedPath(bench.client, recipe);
        const request = { recipe, text, set, path, channel, keep: true, seed: aims.seed, budget: aims.budget, [aims.aim]: aims.objective };
        for await (const state of bench.client.stream<SearchState>("search", request, signal)) {
            states.push(state);
            live.hidden = false;
            bar.value = state.evaluations / state.budget;
            curve.draw(states);
            outcome.say(progressOf(state));
        }
        const last = states.at(-1);
        if (!last?.done) throw new Error("The search broke off. Is mapwright serve still running?");
        const picture = thumbnails.of({ level: path }, bench.shown?.facts.generator as Generator);
        result.append(element("a", { href: linkTo({ level: path }) }, picture, `Open ${path}`), element("p", { class: "hint" }, last.settings?.join(", ")));
        if (last.evaluations < last.budget) return `${progressOf(last)} It was ended early.`;
        const command = commandBox("Search command");
        command.show(() => searchCommandOf({ ...source, seed: aims.seed }, file.base.text, [`--${aims.aim}`, aims.objective, "--budget", String(aims.budget)], path));
        result.append(command.root);
        return progressOf(last);
    }

    async function onsubmit(event: Event): Promise<void> {
        event.preventDefault();
        const { signal } = (running = new AbortController());
        [start.disabled, stop.disabled, live.hidden] = [true, false, true];
        states = [];
        result.replaceChildren();
        await outcome.of("Searching…", () => search(signal).catch((error) => (signal.aborted ? "Stopped." : Promise.reject(error))));
        [start.disabled, stop.disabled] = [false, true];
    }
    closed.addEventListener("abort", () => {
        running?.abort();
        thumbnails.dispose();
    });
    const hint = element("p", { class: "hint" }, 'Evolves levels of this recipe, and varies the options under its "vary". The best is saved beside it.');
    const form = element("form", { onsubmit }, ...fields.rows, element("div", { class: "form-row" }, start, stop), hint);
    return element("div", { class: "search-pane" }, form, live, outcome.root, result);
}
