// The options pane. It changes the recipe's text or, once the level has edits to keep, makes `set` edits.
import "./options.css";
import type { Bench } from "../../bench";
import { element } from "../../dom";
import { rewrite } from "../../recipe-text";
import { problemOf } from "../../service/client";
import type { Json, JsonObject } from "../../service/types";
import { keyIn, settingsBetween } from "../../settings";
import { dataOf, optionsInForce } from "../recipe-data";
import { fieldOf } from "./fields";
import type { Change, Control } from "./inputs";
import { groupBody } from "./tree";

const NO_OPTIONS = ["$schema", "format", "generator"];
const INVITATION = "Point at an option to read what it does.";

function isEdited({ source }: Bench): boolean {
    return Boolean(source.level || source.steps?.length);
}

function optionsOf(bench: Bench): JsonObject | undefined {
    const { recipe, level, text, set } = bench.source;
    return isEdited(bench) ? bench.shown && optionsInForce(bench.shown.facts, recipe ?? level ?? "") : dataOf(text, set);
}

function changer(bench: Bench): Change {
    // Each edit of a drag takes the place of the one before, so all are measured from where the drag began.
    let start: { gesture?: string; options?: JsonObject } = {};
    return (wanted, gesture) => {
        if (!gesture || gesture !== start.gesture) start = { gesture, options: optionsOf(bench) };
        try {
            if (!isEdited(bench)) return void bench.change({ text: rewrite(bench.source.text ?? "", wanted as Json), set: {} }, gesture);
            const edits = settingsBetween(start.options ?? {}, wanted as JsonObject).map((setting) => `set ${setting}`);
            if (edits.length || bench.history.continues(gesture)) void (edits.length ? bench.edit(edits, gesture) : bench.undo());
        } catch (error) {
            bench.report(problemOf(error));
        }
    };
}

function applyFilter(form: HTMLElement, words: string): void {
    for (const row of form.querySelectorAll<HTMLElement>(":scope > .members > div > [data-path]")) {
        const help = (row.matches("[data-help]") ? row : row.querySelector<HTMLElement>("[data-help]"))?.dataset.help;
        row.hidden = !`${row.dataset.path} ${help}`.toLowerCase().includes(words.trim().toLowerCase());
    }
}

function helpLine(form: HTMLElement): HTMLElement {
    const root = element("p", { class: "pane-foot hint" }, INVITATION);
    for (const type of ["pointerover", "focusin"])
        form.addEventListener(type, ({ target }) => {
            const help = (target as Element).closest<HTMLElement>("[data-help]")?.dataset.help;
            if (help) root.textContent = help;
        });
    return root;
}

export function optionsPane(bench: Bench): HTMLElement {
    const form = element("div", { class: "scroller" });
    const filter = element("input", { type: "search", placeholder: "Find an option", "aria-label": "Find an option", oninput: () => applyFilter(form, filter.value) });
    const note = element("p", { class: "hint" });
    let generator: string | undefined;
    let body: Control | undefined;

    async function build(name: string): Promise<void> {
        generator = name;
        body = undefined;
        form.replaceChildren();
        // A name that is no generator is the bench's to report.
        const schema = await bench.client.describe(encodeURIComponent(name)).catch(() => undefined);
        if (name !== generator) return;
        const field = schema && fieldOf(schema);
        if (field?.kind !== "group") return void (generator = undefined);
        body = groupBody("", { ...field, members: field.members.filter((member) => !NO_OPTIONS.includes(member.name)) }, changer(bench));
        form.replaceChildren(body.root);
        update();
    }

    function update(): void {
        // An edit's options are known only once it is made.
        if (isEdited(bench) && bench.isBusy) return;
        const options = optionsOf(bench);
        const name = String(options?.[keyIn(options, "generator")] ?? "").toLowerCase();
        form.inert = !options;
        note.textContent = isEdited(bench) ? "These change the level and keep its edits. The recipe stays as it is." : "Mend the recipe's text to use the options.";
        note.hidden = Boolean(options) !== isEdited(bench);
        if (name && name !== generator) void build(name);
        else if (options) body?.show(options);
        applyFilter(form, filter.value);
    }
    bench.on("status", update);
    return element("div", { class: "options-pane" }, element("div", { class: "pane-head" }, filter, note), form, helpLine(form));
}
