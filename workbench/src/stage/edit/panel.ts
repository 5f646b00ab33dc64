// The column beside the picture: the tools, the selection, and the keys.
import { element } from "../../dom";
import { button, form } from "./controls";
import { selectionDetails, shapeDetails } from "./details";
import type { Editor } from "./editor";
import { KEY_HELP } from "./keys";
import { selectionOf, targetOf } from "./selection";
import type { Toolbox } from "./toolbox";

function findForm(editor: Editor): HTMLElement {
    const input = element("input", { type: "text", "aria-label": "Id to find", placeholder: "Id", required: true, spellcheck: "false" });
    input.addEventListener("input", () => input.setCustomValidity(""));
    return form("Find", [input], () => {
        const selection = selectionOf(input.value.trim(), editor.level);
        if (!selection) {
            input.setCustomValidity("The level has nothing with this id.");
            return input.reportValidity();
        }
        input.value = "";
        editor.select(selection);
        editor.lookAtSelection();
        editor.view.canvas.focus();
    });
}

function keyHelp(): HTMLElement {
    const lines = KEY_HELP.flatMap(([keys, effect]) => [element("dt", {}, keys), element("dd", {}, effect)]);
    return element("details", { class: "stage-keys" }, element("summary", {}, "Mouse and keys"), element("dl", {}, ...lines));
}

export class Panel {
    readonly root = element("div", { class: "stage-panel", "data-history": true });
    /** Whether the pointer is down in it, when its controls must stay as they are. */
    isHeld = false;

    private readonly tools = element("div");
    private readonly details = element("section", { "aria-label": "Selection" });
    private readonly news = element("p", { class: "stage-spoken", "aria-live": "polite" });
    private readonly find: HTMLElement;

    constructor(
        private readonly editor: Editor,
        private readonly toolbox: Toolbox,
    ) {
        this.find = findForm(editor);
        this.root.append(this.tools, this.details, this.find, keyHelp(), this.news);
    }

    /** Makes the controls anew, and gives the focus to the one that takes the place of the one that had it. */
    fill(): void {
        const { editor } = this;
        const focused = document.activeElement;
        const scrolled = this.details.querySelector(".stage-draws")?.scrollTop ?? 0;
        const hadFocus = this.tools.contains(focused) || this.details.contains(focused);
        const isShape = editor.level.facts.generator === "shape";
        this.tools.replaceChildren(...this.toolControls());
        this.details.replaceChildren(...(isShape ? shapeDetails(editor) : selectionDetails(editor)).flatMap((child) => child || []));
        this.details.querySelector(".stage-draws")?.scrollTo(0, scrolled);
        this.find.hidden = isShape;
        const news = editor.selection ? `Selected ${targetOf(editor.selection)}` : "";
        if (this.news.textContent !== news) this.news.textContent = news;
        if (!hadFocus) return;
        const heir = this.root.querySelector<HTMLElement>(`[name="${CSS.escape(focused?.getAttribute("name") ?? "")}"]`);
        (heir ?? editor.view.canvas).focus({ preventScroll: true });
    }

    private toolControls(): HTMLElement[] {
        const { tool, tools } = this.toolbox;
        if (!tool) return [];
        const buttons = tools.map((each, index) =>
            button(each.label, () => this.toolbox.take(each), { name: `${each.label} tool`, "aria-pressed": String(each === tool), title: `Key: ${index + 1}` }),
        );
        const bar = element("div", { class: "stage-tools", role: "group", "aria-label": "Tools" }, ...buttons);
        return [bar, element("p", { class: "stage-hint" }, tool.hint), ...(tool.controls?.() ?? [])];
    }
}
