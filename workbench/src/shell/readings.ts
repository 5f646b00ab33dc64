// What is known of the level on screen: its warnings, its check, its edits and its metrics.
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Report } from "../service/types";
import { Outcome } from "./dialog";

/** Four figures, but every digit before the point. */
export function figure(value: number | null): string {
    if (value === null) return "none";
    return Math.abs(value) >= 1000 ? Math.round(value).toLocaleString("en") : String(Number(value.toPrecision(4)));
}

function section(title: string, ...content: Node[]): HTMLElement {
    return element("section", { "aria-label": title, hidden: true }, element("h2", {}, title), ...content);
}

function warnings(bench: Bench): HTMLElement {
    const list = element("ul", { class: "findings" });
    const root = section("Warnings", list);
    bench.on("shown", () => {
        list.replaceChildren(...(bench.shown?.facts.warnings ?? []).map((text) => element("li", { class: "warning" }, text)));
        root.hidden = !list.firstChild;
    });
    return root;
}

function verdictOf({ ok, faults }: Report): string {
    return ok ? "Passed" : `Failed: ${faults} ${faults === 1 ? "fault" : "faults"}`;
}

function check(bench: Bench): HTMLElement {
    const channel = `check ${Math.random()}`;
    const list = element("ul", { class: "findings" });
    const outcome = new Outcome();
    const always = element("input", { type: "checkbox", onchange: () => always.checked && run() });

    async function run(): Promise<void> {
        const { shown } = bench;
        outcome.say("Checking…");
        const report = await bench.client.check({ ...shown?.source, channel }).catch((error: Error) => error);
        if (shown !== bench.shown) return;
        if (report instanceof Error) return outcome.say(report.message, true);
        outcome.say(verdictOf(report), !report.ok);
        list.replaceChildren(...report.findings.map(({ severity, rule, message }) => element("li", { class: severity, title: `${severity}: ${rule}` }, message)));
    }
    const row = element("div", { class: "form-row" }, element("button", { onclick: run }, "Check"), element("label", {}, always, " every level"));
    const root = section("Check", row, outcome.root, list);
    bench.on("shown", () => {
        root.hidden = false;
        outcome.say("");
        list.replaceChildren();
        if (always.checked) void run();
    });
    return root;
}

function edits(bench: Bench): HTMLElement {
    const list = element("ol", { class: "edit-list" });
    const root = section("Edits", list, element("button", { onclick: () => bench.change({ steps: [] }) }, "Drop the edits"));
    bench.on("status", () => {
        const lines = (bench.source.steps ?? []).map((step) => step.edits.join("; "));
        list.replaceChildren(...lines.map((line) => element("li", { title: line }, line)));
        root.hidden = lines.length === 0;
    });
    return root;
}

function metrics(bench: Bench): HTMLElement {
    const list = element("dl", { class: "metric-list" });
    const root = section("Metrics", list);
    let before: Record<string, number> = {};
    bench.on("shown", () => {
        const now = bench.shown?.facts.metrics ?? {};
        const rows = Object.entries(now).map(([name, value]) => {
            const trend = value > before[name] ? "rose" : value < before[name] ? "fell" : undefined;
            const reading = element("dd", { class: trend, title: trend && `Was ${figure(before[name])}` }, figure(value));
            return element("div", {}, element("dt", { title: name }, name), reading);
        });
        list.replaceChildren(...rows);
        root.hidden = false;
        before = now;
    });
    return root;
}

export function readings(bench: Bench): HTMLElement {
    return element("div", { class: "readings" }, warnings(bench), edits(bench), check(bench), metrics(bench));
}
