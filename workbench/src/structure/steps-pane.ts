// The editor of a formation's steps.
import type { Bench } from "../bench";
import { element } from "../dom";
import { valueAt } from "../json";
import type { Part } from "../part";
import type { JsonObject } from "../service/types";
import { type Field, fieldOf } from "../shell/options/fields";
import { mountStructure, type Revise, type StructureEditor } from "./pane";
import { type Group, StepListView } from "./step-list";
import { listsOf, starterOf } from "./steps";

const HINT = "Steps run from the top. Drag one, or press Alt with ↑ or ↓, to move it. Open one to change it, or to add the next after it.";

function itemOf(schema: JsonObject, list: string): Group {
    return (fieldOf(valueAt(schema, ["properties", list]) as JsonObject, schema) as Field & { kind: "list" }).item as Group;
}

function stepsEditor(schema: JsonObject, revise: Revise): StructureEditor {
    const [step, section] = [itemOf(schema, "steps"), itemOf(schema, "sections")];
    const fields = {
        step: { ...step, members: step.members.map((member) => ({ ...member, starter: starterOf(member.name) })) },
        // A section's steps have a list of their own.
        section: { ...section, members: section.members.filter(({ name }) => name !== "steps") },
    };
    const lists = element("div", { class: "step-lists" });
    const news = element("p", { class: "stage-spoken", "aria-live": "polite" });
    let views = new Map<string, StepListView>();

    function show(recipe: JsonObject): void {
        const before = views;
        views = new Map();
        for (const list of listsOf(recipe)) {
            const key = JSON.stringify(list.path);
            views.set(key, before.get(key) ?? new StepListView(list, fields[list.holds], revise, (text) => (news.textContent = text)));
        }
        for (const [key, view] of before) if (!views.has(key)) view.root.remove();
        [...views.values()].forEach((view, index) => {
            if (lists.children[index] !== view.root) lists.insertBefore(view.root, lists.children[index] ?? null);
            view.show(recipe);
        });
    }
    return { root: element("div", { class: "structure" }, lists, element("p", { class: "hint structure-foot" }, HINT), news), show };
}

export function mountSteps(host: HTMLElement, bench: Bench): Part {
    return mountStructure(host, bench, "formation", stepsEditor);
}
