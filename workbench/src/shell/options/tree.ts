// The rows of options, and the folds of groups, lists and maps. A change passes up through them, and so arrives as
// the whole recipe, with short forms spelt out only on its own way.
import { element } from "../../dom";
import { isMap, withValue } from "../../json";
import type { Json, JsonObject } from "../../service/types";
import { keyIn, stemOf } from "../../settings";
import { iconButton } from "../icons";
import { asGroup, asList, asSwitch, type Field, type Member } from "./fields";
import { type Change, type Control, inputOf, switchControl } from "./inputs";

type Group = Field & { kind: "group" };

/** A nested group with more options than this, as a formation's step, lists only those that it has. */
const MOST_LISTED = 20;

/** Where a row stands. Its `path` is its accessible name, and is spelt as for `--set`. */
interface Place extends Omit<Member, "field"> {
    path: string;
    isItem?: boolean;
}

function within(path: string, name: string): string {
    return path ? `${path}.${name}` : name;
}

function clearButton({ path, isItem }: Place, change: Change): HTMLButtonElement {
    return iconButton("cross", `${isItem ? "Remove" : "Reset"} ${path}`, () => change(undefined));
}

function valueRow(place: Place, field: Field, change: Change): Control {
    const input = inputOf(place.path, field, change);
    const clear = clearButton(place, change);
    const root = element("div", { class: "option", "data-help": place.help, "data-path": place.path }, element("span", { class: "name" }, place.name), input.root, clear);
    for (const each of root.querySelectorAll("input, select")) each.setAttribute("aria-description", place.help);
    function show(value: Json | undefined): void {
        root.classList.toggle("is-set", value !== undefined);
        clear.hidden = value === undefined || place.isRequired;
        input.show(value ?? place.fallback);
    }
    return { root, show };
}

/** A few words that tell a closed fold from its neighbours. */
function gistOf(field: Field, value: Json | undefined): string {
    if (field.kind !== "group") return String((field.kind === "list" ? asList(value) : Object.keys(value ?? {})).length || "");
    const options = asGroup(field, value);
    return typeof options.file === "string" ? stemOf(options.file) : String(options.name ?? options.type ?? Object.keys(options).join(", "));
}

function foldRow(place: Place, field: Field, change: Change): Control {
    const gist = element("span", { class: "gist" });
    const summary = element("summary", { "data-help": place.help }, element("span", { class: "name" }, place.name), gist);
    const fold = element("details", { ontoggle: () => show(current) }, summary);
    const isOn = field.kind === "group" && field.canBeOff ? switchControl(place.path, (on) => change(on && (whenOn ?? fresh(field)))) : undefined;
    const clear = clearButton(place, change);
    const root = element("div", { class: "fold", "data-path": place.path }, fold, element("div", { class: "fold-tools" }, isOn?.root, clear));
    let body: Control | undefined;
    let current: Json | undefined;
    let whenOn: Json | undefined;

    function show(value: Json | undefined): void {
        current = value;
        if (asSwitch(value) !== false) whenOn = value ?? undefined;
        root.classList.toggle("is-set", value !== undefined);
        clear.hidden = value === undefined || place.isRequired;
        gist.textContent = gistOf(field, value);
        isOn?.show(asSwitch(value ?? place.fallback ?? false) ?? true);
        if (!fold.open) return;
        if (!body) fold.append((body = bodyOf(place.path, field, change)).root);
        body.show(value);
    }
    return { root, show };
}

function rowOf(place: Place, field: Field, change: Change): Control {
    return (["group", "list", "map"].includes(field.kind) ? foldRow : valueRow)(place, field, change);
}

/** The least that a new value of the field needs. */
function fresh(field: Field): Json {
    switch (field.kind) {
        case "group":
            return Object.fromEntries(field.members.filter((member) => member.isRequired).map((member) => [member.name, fresh(member.field())]));
        case "number":
            return Math.min(Math.max(1, field.limits.low), field.limits.high);
        case "numbers":
            return Array.from({ length: field.count }, () => Math.max(0, field.limits.low));
        case "choice":
            return field.choices[0];
        case "switch":
            return true;
        default:
            return field.kind === "map" ? {} : field.kind === "list" ? [] : "";
    }
}

/** Keeps a row for each name. Rows that stay are not made again, so that a drag and the focus survive. */
function rowsByName(make: (name: string) => Control): { root: HTMLElement; show(values: [string, Json | undefined][]): void } {
    const root = element("div");
    let rows = new Map<string, Control>();
    function show(values: [string, Json | undefined][]): void {
        const next = new Map(values.map(([name]) => [name, rows.get(name) ?? make(name)]));
        for (const [name, row] of rows) if (!next.has(name)) row.root.remove();
        rows = next;
        values.forEach(([name, value], index) => {
            const row = rows.get(name) as Control;
            if (root.children[index] !== row.root) root.insertBefore(row.root, root.children[index] ?? null);
            row.show(value ?? undefined);
        });
    }
    return { root, show };
}

export function groupBody(path: string, field: Group, change: Change): Control {
    const members = new Map(field.members.map((member) => [member.name, member]));
    const isSparse = path !== "" && members.size > MOST_LISTED;
    let options: JsonObject = {};
    const changeOf = (name: string): Change => (value, gesture) => change(withValue(options, [keyIn(options, name)], value), gesture);
    const rows = rowsByName((name) => {
        const member = members.get(name) as Member;
        return rowOf({ ...member, path: within(path, name) }, member.field(), changeOf(name));
    });
    const names = [...members.keys()];
    const adder = isSparse && element("select", { "aria-label": `Add to ${path}` }, ...["Add an option…", ...names].map((name) => element("option", {}, name)));
    if (adder)
        adder.addEventListener("change", () => {
            const member = members.get(adder.value);
            if (member && options[member.name] === undefined) changeOf(member.name)(member.starter ?? member.fallback ?? fresh(member.field()));
            adder.selectedIndex = 0;
        });

    function show(value: Json | undefined): void {
        options = asGroup(field, value);
        const values = names.map((name): [string, Json | undefined] => [name, options[keyIn(options, name)]]);
        rows.show(values.filter(([, each]) => !isSparse || each !== undefined));
    }
    return { root: element("div", { class: "members" }, rows.root, adder), show };
}

function listBody(path: string, field: Field & { kind: "list" }, change: Change): Control {
    let items: Json[] = [];
    const rows = rowsByName((name) =>
        rowOf({ name, path: within(path, name), help: "", isRequired: false, isItem: true }, field.item, (value, gesture) =>
            change(withValue(items, [Number(name)], value), gesture),
        ),
    );
    // A copy of the last item is valid more often than an empty one.
    const add = element("button", { "aria-label": `Add to ${path}`, onclick: () => change([...items, items.at(-1) ?? fresh(field.item)]) }, "Add");
    function show(value: Json | undefined): void {
        items = asList(value);
        rows.show(Object.entries(items));
    }
    return { root: element("div", { class: "members" }, rows.root, add), show };
}

function mapBody(path: string, field: Field & { kind: "map" }, change: Change): Control {
    let entries: JsonObject = {};
    const rows = rowsByName((name) =>
        rowOf({ name, path: within(path, name), help: "", isRequired: false, isItem: true }, field.item, (value, gesture) =>
            change(withValue(entries, [name], value), gesture),
        ),
    );
    const adder = element("input", { "aria-label": `Add to ${path}`, placeholder: "Add a name…", spellcheck: "false" });
    adder.addEventListener("change", () => {
        const name = adder.value.trim();
        adder.value = "";
        if (name) change({ ...entries, [name]: entries[name] ?? fresh(field.item) });
    });
    function show(value: Json | undefined): void {
        entries = isMap(value) ? value : {};
        rows.show(Object.entries(entries));
    }
    return { root: element("div", { class: "members" }, rows.root, adder), show };
}

function bodyOf(path: string, field: Field, change: Change): Control {
    if (field.kind === "list") return listBody(path, field, change);
    return field.kind === "map" ? mapBody(path, field, change) : groupBody(path, field as Group, change);
}
