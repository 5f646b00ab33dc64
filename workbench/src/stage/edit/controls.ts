// The labelled controls of the panel. Each has a `name`, by which it gets the focus back when the panel is made anew.
import { element } from "../../dom";
import { rounded } from "./selection";

export function button(label: string, onclick: () => unknown, attributes: Record<string, string | undefined> = {}): HTMLButtonElement {
    return element("button", { type: "button", name: attributes["aria-label"] ?? label, onclick, ...attributes }, label);
}

export function row(...children: (Node | false | undefined)[]): HTMLElement {
    return element("div", { class: "stage-row" }, ...children);
}

function list(label: string, names: string[], chosen: number): HTMLSelectElement {
    return element("select", { name: label, "aria-label": label }, ...names.map((name, index) => element("option", { selected: index === chosen }, name)));
}

export function choice(label: string, names: string[], chosen: number, onChoose: (index: number) => unknown): HTMLElement {
    const select = list(label, names, chosen);
    select.addEventListener("change", () => onChoose(select.selectedIndex));
    return element("label", { class: "stage-field" }, element("span", {}, label), select);
}

export function slider(label: string, value: number, [min, max, step]: number[], onInput: (value: number) => unknown): HTMLElement {
    const text = (number: number) => number.toFixed(step < 1 ? 2 : 0);
    const shown = element("span", { class: "stage-value", "aria-hidden": "true" }, text(value));
    const input = element("input", { type: "range", name: label, "aria-label": label, min, max, step, value, disabled: min === max });
    input.addEventListener("input", () => {
        shown.textContent = text(input.valueAsNumber);
        onInput(input.valueAsNumber);
    });
    return element("label", { class: "stage-field" }, element("span", { title: label }, label), input, shown);
}

/** Fields that do nothing until their button or Enter is pressed. */
export function form(action: string, fields: HTMLElement[], onSubmit: () => unknown): HTMLElement {
    function onsubmit(event: SubmitEvent): void {
        event.preventDefault();
        onSubmit();
    }
    return element("form", { class: "stage-row", onsubmit }, ...fields, element("button", { name: action }, action));
}

/** A list for each label, which gives the chosen index. */
export function choicesForm(action: string, lists: [label: string, names: string[]][], onSubmit: (chosen: number[]) => unknown): HTMLElement {
    const selects = lists.map(([label, names]) => list(label, names, 0));
    return form(action, selects, () => onSubmit(selects.map((select) => select.selectedIndex)));
}

export function numbersForm(action: string, values: Record<string, number>, onSubmit: (numbers: number[]) => unknown): HTMLElement {
    const inputs = Object.entries(values).map(([name, value]) => element("input", { type: "number", step: "any", required: true, name, value: rounded(value) }));
    // A number that was left alone keeps the digits that are not shown.
    const numbers = () => inputs.map((input) => (input.value === input.defaultValue ? values[input.name] : input.valueAsNumber));
    const made = form(action, inputs.map((input) => element("label", {}, input.name, input)), () => onSubmit(numbers()));
    made.classList.add("stage-numbers");
    return made;
}
