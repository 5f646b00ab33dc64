// Modal dialogs, which Esc closes.
import { element } from "../dom";
import { problemOf } from "../service/client";
import { iconButton } from "./icons";

export function openDialog(title: string, ...content: (Node | false)[]): HTMLDialogElement {
    const heading = element("header", {}, element("h2", {}, title), iconButton("cross", "Close", () => dialog.close()));
    const dialog = element("dialog", { class: "sheet", "aria-label": title, onclose: () => dialog.remove() }, heading, ...content);
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}

export function labelled(label: string, control: HTMLElement): HTMLLabelElement {
    return element("label", { class: "labelled" }, element("span", {}, label), control);
}

/** A line for what came of an action. */
export class Outcome {
    readonly root = element("p", { class: "outcome", role: "status" });

    say(text: string, isBad = false): void {
        this.root.textContent = text;
        this.root.classList.toggle("is-bad", isBad);
    }

    /** Shows what `work` gives, or why it failed. */
    async of(waiting: string, work: () => Promise<string>): Promise<void> {
        this.say(waiting);
        try {
            this.say(await work());
        } catch (error) {
            this.say(problemOf(error).message, true);
        }
    }
}
