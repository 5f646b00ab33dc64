// The line along the bottom, and the notices that float over the view: a problem, a conflict, a lost server.
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Facts } from "../service/types";
import { iconButton } from "./icons";
import type { OpenFile } from "./open-file";

function summaryOf({ generator, seed, hash, code, plan_ms, build_ms }: Facts): string {
    const times = `planned in ${plan_ms.toFixed(1)} ms, built in ${build_ms.toFixed(1)} ms`;
    return [generator, `seed ${seed}`, `hash ${hash}`, code && `code ${code}`, times].filter(Boolean).join("  ·  ");
}

export function statusLine(bench: Bench): { root: HTMLElement; say(news: string): void } {
    const summary = element("span", { class: "summary" });
    const news = element("span", { class: "news", role: "status" });
    bench.on("source", () => say(""));
    bench.on("status", () => (summary.textContent = bench.shown ? summaryOf(bench.shown.facts) : bench.isBusy ? "Generating…" : ""));

    /** It stands until the next change. */
    function say(text: string): void {
        news.textContent = text;
    }
    return { root: element("footer", { class: "status-line" }, summary, news), say };
}

function problemNotice(bench: Bench, file: OpenFile, goToLine: (line: number) => void): HTMLElement {
    const message = element("p", { role: "alert" });
    const jump = element("button", { onclick: () => goToLine(bench.problem?.line ?? 1) });
    const root = element("div", { class: "notice is-bad", hidden: true }, message, jump, iconButton("cross", "Dismiss", () => bench.report()));
    bench.on("status", () => {
        const { problem } = bench;
        root.hidden = !problem;
        if (message.textContent !== (problem?.message ?? "")) message.textContent = problem?.message ?? "";
        jump.hidden = !problem?.line || problem.file !== file.path || !bench.source.recipe;
        jump.textContent = `Go to line ${problem?.line}`;
    });
    return root;
}

export function notices(bench: Bench, file: OpenFile, goToLine: (line: number) => void): HTMLElement {
    const conflict = element(
        "div",
        { class: "notice", hidden: true },
        element("p", { role: "alert" }, `${file.path} has changed on disk, and so has the recipe here. Nothing was overwritten.`),
        element("button", { title: "Undo brings yours back", onclick: () => file.resolve("theirs") }, "Load from disk"),
        element("button", { title: "The next save replaces the file", onclick: () => file.resolve("mine") }, "Keep mine"),
    );
    const lost = "The server does not answer. Your changes are kept, and the page goes on when it is back.";
    const offline = element("div", { class: "notice", hidden: true }, element("p", { role: "alert" }, lost));
    file.onChange(() => {
        conflict.hidden = !file.conflict;
        offline.hidden = !file.isOffline;
    });
    return element("div", { class: "notices" }, offline, conflict, problemNotice(bench, file, goToLine));
}
