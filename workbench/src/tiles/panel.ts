// The column beside the cavern: the tools, what is wrong with the drawn tiles, and the selection.
import { element } from "../dom";
import type { Report } from "../service/types";
import { button, row } from "../stage/edit/controls";
import { type Editor, targetOf } from "./editor";
import { KEY_HELP, TOOLS } from "./keys";

const MOST_FAULTS = 3;

function write(node: HTMLElement, text: string): void {
    if (node.textContent !== text) node.textContent = text;
}

function faultsOf({ findings, faults }: Report): string[] {
    // The moves that lead to a trap are drawn on the map.
    const lines = findings.filter(({ severity }) => severity === "fault").map(({ message }) => message.replace(/, after the moves.*/, ""));
    const more = faults > MOST_FAULTS ? [`and ${faults - MOST_FAULTS} more`] : [];
    return [...lines.slice(0, MOST_FAULTS).map((line) => line[0].toUpperCase() + line.slice(1)), ...more];
}

export class Panel {
    readonly root = element("div", { class: "stage-panel" });

    private readonly tools: HTMLButtonElement[];
    private readonly hint = element("p", { class: "stage-hint" });
    private readonly verdict = element("h2");
    private readonly faults = element("ul");
    private readonly objection: HTMLElement;
    private readonly kind = element("span");
    private readonly target = element("code");
    private readonly verbs: Record<"reroll" | "pin" | "remove", HTMLButtonElement>;
    private readonly details: HTMLElement;
    private listed?: Report;

    /** `refocus` is for when the button that was pressed goes away. */
    constructor(
        private readonly editor: Editor,
        private readonly refocus: () => void,
    ) {
        const { sketch } = editor;
        this.tools = TOOLS.map(({ tool, label }, index) => button(label, () => editor.change({ tool }), { title: `Key: ${index + 1}` }));
        this.verbs = {
            reroll: button("Reroll", () => editor.reroll(), { title: "Key: R" }),
            pin: button("Pin", () => editor.togglePin(), { title: "Key: K" }),
            remove: button("Remove", () => editor.remove(), { title: "Key: Delete" }),
        };
        const ways = row(button("Take back", () => sketch.takeBackStroke(), { title: "Key: Ctrl Z" }), button("Discard", () => sketch.discard(), { title: "Key: Esc" }));
        const advice = element("p", { class: "stage-hint" }, "The outlined tiles are not in the level yet. Draw on to mend them.");
        this.objection = element("section", { class: "tiles-objection", role: "alert" }, this.verdict, this.faults, advice, ways);
        const heading = element("h2", { "aria-live": "polite" }, this.kind, " ", this.target);
        this.details = element("section", { "aria-label": "Selection" }, heading, row(...Object.values(this.verbs)));
        const keys = KEY_HELP.flatMap(([key, effect]) => [element("dt", {}, key), element("dd", {}, effect)]);
        this.root.append(
            element("div", {}, element("div", { class: "stage-tools", role: "group", "aria-label": "Tools" }, ...this.tools), this.hint),
            this.details,
            this.objection,
            element("details", { class: "stage-keys" }, element("summary", {}, "Mouse and keys"), element("dl", {}, ...keys)),
        );
    }

    update(): void {
        const { editor, verbs } = this;
        const { selection } = editor;
        const focused = document.activeElement;
        TOOLS.forEach(({ tool, hint }, index) => {
            this.tools[index].ariaPressed = String(tool === editor.tool);
            if (tool === editor.tool) write(this.hint, hint);
        });
        this.details.hidden = !selection;
        const kind = editor.selectedThing?.type ?? (selection?.id ? "room" : "region");
        write(this.kind, kind[0].toUpperCase() + kind.slice(1));
        write(this.target, selection ? targetOf(selection) : "");
        write(verbs.pin, editor.isPinned ? "Unpin" : "Pin");
        write(verbs.reroll, editor.selectedThing ? "Reroll room" : "Reroll");
        write(verbs.remove, editor.selectedThing ? "Remove" : "Clear gems");
        verbs.remove.hidden = !editor.canRemove;
        this.showObjection(editor.sketch.objection);
        if (this.root.contains(focused) && focused?.closest("[hidden]")) this.refocus();
    }

    private showObjection(report: Report | undefined): void {
        this.objection.hidden = !report;
        if (!report || report === this.listed) return;
        this.listed = report;
        this.verdict.textContent = report.trap_moves ? "This traps the player" : report.traps?.length ? "This cuts off the goal" : "This breaks a promise";
        this.faults.replaceChildren(...faultsOf(report).map((line) => element("li", {}, line)));
    }
}
