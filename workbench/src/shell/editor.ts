// The recipe's text. A transparent text area lies over coloured, numbered lines, which carry the error.
import "./editor.css";
import type { Bench } from "../bench";
import { element } from "../dom";
import { newGesture } from "../history";
import { tokensOf } from "./highlight";
import type { OpenFile } from "./open-file";

/** Typing after a pause this long is undone by itself. */
const PAUSE_MS = 1000;

/** A text area has bare line ends, and should not show a byte order mark. */
function plain(text: string): string {
    return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

function inStyleOf(model: string, text: string): string {
    return (model.startsWith("\uFEFF") ? "\uFEFF" : "") + (model.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

function drawLines(host: HTMLElement, text: string): void {
    const lines = text.split("\n");
    while (host.children.length > lines.length) host.lastChild?.remove();
    lines.forEach((line, index) => {
        const row = host.children[index] ?? host.appendChild(element("div"));
        if (row.textContent === line) return;
        row.replaceChildren(...tokensOf(line).map(({ text, kind }) => (kind ? element("span", { class: `is-${kind}` }, text) : text)));
    });
}

/** Puts the caret at the end of what changed, as an editor's own undo does. */
function replaceText(area: HTMLTextAreaElement, text: string): void {
    const old = area.value;
    let start = 0;
    let kept = 0;
    while (start < old.length && old[start] === text[start]) start++;
    while (kept < Math.min(old.length, text.length) - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    area.value = text;
    area.setSelectionRange(text.length - kept, text.length - kept);
}

function indentNewLine(area: HTMLTextAreaElement, event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
    const indent = (/^ */.exec(line)?.[0] ?? "") + (line.endsWith(":") ? "  " : "");
    area.setRangeText(`\n${indent}`, area.selectionStart, area.selectionEnd, "end");
    area.dispatchEvent(new Event("input"));
}

export function recipeEditor(bench: Bench, file: OpenFile): { root: HTMLElement; goToLine(line: number): void } {
    const area = element("textarea", { "aria-label": "Recipe text", "aria-describedby": "recipe-error", spellcheck: "false", autocapitalize: "off", "data-history": true });
    const lines = element("div", { class: "lines", "aria-hidden": "true" });
    const error = element("p", { id: "recipe-error", class: "line-error", hidden: true });
    const revert = element("button", { onclick: () => bench.change({ text: file.base.text, set: {} }) }, "Revert to the file");
    const typing = { gesture: newGesture(), at: 0 };

    area.addEventListener("keydown", (event) => indentNewLine(area, event));
    area.addEventListener("input", () => {
        if (performance.now() - typing.at > PAUSE_MS) typing.gesture = newGesture();
        typing.at = performance.now();
        void bench.change({ text: inStyleOf(bench.source.text ?? "", area.value) }, typing.gesture);
        lines.children[area.value.slice(0, area.selectionEnd).split("\n").length - 1]?.scrollIntoView({ block: "nearest" });
    });

    function update(): void {
        const text = plain(bench.source.text ?? "");
        if (area.value !== text) replaceText(area, text);
        drawLines(lines, text);
        const { problem } = bench;
        const row = problem?.line && problem.file === file.path ? lines.children[Math.min(problem.line, lines.children.length) - 1] : undefined;
        lines.querySelector(".is-wrong")?.classList.remove("is-wrong");
        row?.classList.add("is-wrong");
        area.ariaInvalid = String(Boolean(row));
        error.hidden = !row;
        error.textContent = row ? `Line ${problem?.line}: ${problem?.message.replace(/^.*?:\d+:\d+: /, "")}` : "";
        revert.disabled = !file.hasUnsavedRecipe;
    }

    function goToLine(line: number): void {
        const start = area.value.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0) + (bench.problem?.column ?? 1) - 1;
        area.setSelectionRange(start, start);
        area.focus({ preventScroll: true });
        lines.children[line - 1]?.scrollIntoView({ block: "center" });
    }
    bench.on("status", update);
    file.onChange(update);
    update();
    const page = element("div", { class: "scroller" }, element("div", { class: "paper" }, lines, area));
    const foot = element("div", { class: "pane-foot form-row" }, element("span", { class: "hint" }, "The level follows as you type."), revert);
    return { root: element("div", { class: "recipe-editor" }, page, error, foot), goToLine };
}
