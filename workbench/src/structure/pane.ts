// What the structure editors share: they read the recipe's text as data, and write their changes back into it.
import "../shell/options/options.css";
import "./structure.css";
import type { Bench } from "../bench";
import { element } from "../dom";
import type { Part } from "../part";
import { problemOf } from "../service/client";
import type { Generator, JsonObject } from "../service/types";
import { dataOf, wholeText } from "../shell/recipe-data";

/** Is true if a level came of the new text. `change` may throw, with words for the user. */
export type Revise = (change: (text: string) => string, gesture?: string) => Promise<boolean>;

export interface StructureEditor {
    root: HTMLElement;
    show(recipe: JsonObject): void;
}

function reviser(bench: Bench): Revise {
    return async (change, gesture) => {
        try {
            const before = wholeText(bench.source);
            const text = change(before);
            return text === before || bench.change({ text, set: {} }, gesture);
        } catch (error) {
            bench.report(problemOf(error));
            return false;
        }
    };
}

/** `make` is given the generator's JSON Schema. */
export function mountStructure(host: HTMLElement, bench: Bench, generator: Generator, make: (schema: JsonObject, revise: Revise) => StructureEditor): Part {
    const note = element("p", { class: "hint structure-note", hidden: true }, "Mend the recipe's text to edit it here.");
    let editor: StructureEditor | undefined;
    let isClosed = false;

    function update(): void {
        const recipe = dataOf(bench.source.text, bench.source.set);
        note.hidden = Boolean(recipe);
        if (editor) editor.root.inert = !recipe;
        if (recipe) editor?.show(recipe);
    }
    bench.client.describe(generator).then(
        (schema) => {
            if (isClosed) return;
            editor = make(schema, reviser(bench));
            host.append(note, editor.root);
            update();
        },
        (error) => bench.report(problemOf(error)),
    );
    const stop = bench.on("source", update);
    return {
        dispose() {
            isClosed = true;
            stop();
            host.replaceChildren();
        },
    };
}

/** A list that does something when an entry is chosen and its button pressed, so that arrow keys can look through it. */
export function adder(label: string, groups: Record<string, [name: string, help: string][]>, add: (name: string) => void): HTMLElement {
    const options = (entries: string[][]) => entries.map(([name, title]) => element("option", { title }, name));
    const list = element("select", { "aria-label": `${label}: kind` }, ...Object.entries(groups).map(([name, entries]) => element("optgroup", { label: name }, ...options(entries))));
    function onsubmit(event: SubmitEvent): void {
        event.preventDefault();
        add(list.value);
    }
    return element("form", { class: "structure-adder", onsubmit }, list, element("button", { "aria-label": label }, "Add"));
}
