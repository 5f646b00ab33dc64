// Learns a taste from the verdicts, and puts it in the recipe.
import type { Bench } from "../bench";
import { element } from "../dom";
import { setPath } from "../recipe-text";
import type { Learnt } from "../service/types";
import { stemOf } from "../settings";
import { labelled, Outcome } from "./dialog";
import { folderOf } from "./save";
import type { Verdicts } from "./verdicts";

/** Of each verdict. */
const FEWEST = 5;

function accountOf({ accuracy, baseline, beats_chance, cues }: Learnt): string {
    const share = (value: number) => `${Math.round(100 * value)}%`;
    const figures = `It judges ${share(accuracy)} of unseen levels as you did; guessing gets ${share(baseline)}.`;
    const likes = cues.slice(0, 3).map(({ name, weight, distance }) => `${(distance ? ["middling", "extreme"] : ["less", "more"])[Number(weight > 0)]} ${name}`);
    return `${figures} ${beats_chance ? `It likes ${likes.join(", ")}.` : "That could be chance: sort more levels."}`;
}

export function tasteForm(bench: Bench, verdicts: Verdicts, onForget: () => void): { root: HTMLElement; update(): void } {
    const recipe = bench.source.recipe ?? "";
    const tally = element("span", { role: "status" });
    const name = element("input", { value: `${stemOf(recipe)}.taste.json`, required: true, spellcheck: "false" });
    const metrics = element("input", { type: "checkbox", checked: true });
    const learn = element("button", { class: "primary" }, "Learn");
    const forget = element("button", { type: "button", onclick: onForget }, "Forget all");
    const use = element("button", { type: "button", hidden: true, onclick: () => outcome.of("", putInRecipe) }, "Use in the recipe");
    const outcome = new Outcome();
    const etags = new Map<string, string>();
    let written = "";

    async function learnTaste(): Promise<string> {
        const given = name.value.trim();
        const path = folderOf(recipe) + given;
        const examples = { good: verdicts.sources("good"), bad: verdicts.sources("bad"), metrics: metrics.checked };
        const learnt = await bench.client.ask<Learnt>("learn", { ...examples, path, etag: etags.get(path) });
        etags.set(path, learnt.etag);
        written = given;
        use.hidden = false;
        return `Wrote ${path}. ${accountOf(learnt)}`;
    }

    async function putInRecipe(): Promise<string> {
        const isShown = await bench.change({ text: setPath(bench.source.text ?? "", ["taste"], written) });
        return isShown ? 'Levels now have the metric "taste", which a search can maximize.' : "";
    }

    function update(): void {
        const [good, bad] = [verdicts.sources("good").length, verdicts.sources("bad").length];
        learn.disabled = Math.min(good, bad) < FEWEST;
        forget.disabled = good + bad === 0;
        tally.textContent = `${good} good, ${bad} bad${learn.disabled ? `. Learning needs ${FEWEST} of each.` : ""}`;
    }
    function onsubmit(event: Event): void {
        event.preventDefault();
        void outcome.of("Learning…", learnTaste);
    }
    update();
    const rows = [
        element("div", { class: "form-row" }, tally, forget),
        element("div", { class: "form-row" }, labelled("Taste file", name), element("label", {}, metrics, " with metrics"), learn),
        element("div", { class: "form-row" }, outcome.root, use),
    ];
    return { root: element("form", { class: "pane-foot", onsubmit }, ...rows), update };
}
