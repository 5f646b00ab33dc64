// The controls of single values.
import { parse } from "yaml";
import { element } from "../../dom";
import { newGesture } from "../../history";
import type { Json } from "../../service/types";
import { inline } from "../../text/splice";
import { asList, asSwitch, type Field, type Limits, sliderSpan } from "./fields";

export interface Control {
    root: HTMLElement;
    /** Undefined where the option has neither a value nor a fixed default. */
    show(value: Json | undefined): void;
}

/** Undefined asks for the default. Changes with the same gesture are those of one drag. */
export type Change = (value: Json | undefined, gesture?: string) => void;

/** A value as it would be typed into a recipe. What does not parse goes as a text, for the service to judge. */
function typedValue(text: string): Json | undefined {
    try {
        return (parse(text) as Json) ?? text;
    } catch {
        return text;
    }
}

function textBox(label: string, change: Change, read: (text: string) => Json | undefined = typedValue): Control {
    const root = element("input", { "aria-label": label, placeholder: "auto", spellcheck: "false", autocomplete: "off", "data-history": true });
    let isBeingTyped = false;
    root.addEventListener("input", () => (isBeingTyped = true));
    root.addEventListener("blur", () => (isBeingTyped = false));
    root.addEventListener("change", () => {
        isBeingTyped = false;
        change(root.value.trim() ? read(root.value.trim()) : undefined);
    });
    function show(value: Json | undefined): void {
        if (!isBeingTyped) root.value = value === undefined ? "" : typeof value === "string" ? value : inline(value, false);
    }
    return { root, show };
}

function numberControl(label: string, limits: Limits, change: Change): Control {
    const slider = element("input", { type: "range", "aria-label": `${label} slider` });
    const box = textBox(label, change);
    let gesture: string | undefined;
    const fill = () => slider.style.setProperty("--filled", `${(100 * (slider.valueAsNumber - Number(slider.min))) / (Number(slider.max) - Number(slider.min))}%`);
    slider.addEventListener("input", () => {
        fill();
        box.show(slider.valueAsNumber);
        change(slider.valueAsNumber, (gesture ??= newGesture()));
    });
    for (const ending of ["change", "pointerup", "blur"]) slider.addEventListener(ending, () => (gesture = undefined));

    function show(value: Json | undefined): void {
        if (gesture) return;
        box.show(value);
        const number = typeof value === "object" ? NaN : Number(value ?? Math.max(limits.low, 0));
        slider.hidden = !Number.isFinite(number);
        if (slider.hidden) return;
        const isWithin = slider.max !== "" && number > Number(slider.min) && number < Number(slider.max);
        if (!isWithin) Object.assign(slider, sliderSpan(limits, number));
        slider.valueAsNumber = number;
        fill();
    }
    return { root: element("div", { class: "number" }, slider, box.root), show };
}

function numbersControl(label: string, { limits, count, isRange }: Field & { kind: "numbers" }, change: Change): Control {
    const names = isRange ? ["low", "high"] : count === 3 ? ["x", "y", "z"] : ["1", "2", "3", "4"].slice(0, count);
    let values: (Json | undefined)[] = [];

    function changePart(index: number, value: Json | undefined, gesture?: string): void {
        if (value === undefined) return change(undefined);
        const next = values.map((old, each) => (each === index ? value : (old ?? (isRange ? value : Math.max(limits.low, 0)))));
        // One end of a range pushes the other along.
        change(isRange && Number(next[0]) > Number(next[1]) ? [value, value] : next, gesture);
    }
    const parts = names.map((name, index) => numberControl(`${label} ${name}`, limits, (value, gesture) => changePart(index, value, gesture)));
    const isNamed = isRange || count === 3;
    if (isNamed) parts.forEach((part, index) => part.root.prepend(element("small", { "aria-hidden": "true" }, names[index])));

    function show(value: Json | undefined): void {
        values = names.map((_, index) => asList(value)[index] ?? asList(value)[0]);
        parts.forEach((part, index) => part.show(values[index]));
    }
    return { root: element("div", { class: isNamed ? "numbers is-named" : "numbers" }, ...parts.map((part) => part.root)), show };
}

function choiceControl(label: string, choices: string[], change: Change): Control {
    const automatic = element("option", { value: "" }, "auto");
    const root = element("select", { "aria-label": label, "data-history": true }, automatic, ...choices.map((choice) => element("option", {}, choice)));
    root.addEventListener("change", () => change(root.value || undefined));
    function show(value: Json | undefined): void {
        root.value = String(value ?? "").toLowerCase();
        automatic.hidden = value !== undefined;
    }
    return { root, show };
}

function choicesControl(label: string, choices: string[], change: Change): Control {
    const onchange = () => change(choices.filter((_, index) => boxes[index].checked));
    const boxes = choices.map((choice) => element("input", { type: "checkbox", "aria-label": `${label} ${choice}`, onchange }));
    function show(value: Json | undefined): void {
        const chosen = asList(value).map((each) => String(each).toLowerCase());
        boxes.forEach((box, index) => (box.checked = chosen.includes(choices[index])));
    }
    return { root: element("div", { class: "choices" }, ...boxes.map((box, index) => element("label", {}, box, choices[index]))), show };
}

export function switchControl(label: string, change: Change): Control {
    const root = element("input", { type: "checkbox", "aria-label": label, onchange: () => change(root.checked) });
    return { root, show: (value) => Object.assign(root, { checked: asSwitch(value) ?? false, indeterminate: value === undefined }) };
}

export function inputOf(label: string, field: Field, change: Change): Control {
    switch (field.kind) {
        case "switch":
            return switchControl(label, change);
        case "choice":
            return choiceControl(label, field.choices, change);
        case "choices":
            return choicesControl(label, field.choices, change);
        case "number":
            return numberControl(label, field.limits, change);
        case "numbers":
            return numbersControl(label, field, change);
        case "text":
            return textBox(label, change, (text) => text);
        default:
            return textBox(label, change);
    }
}
