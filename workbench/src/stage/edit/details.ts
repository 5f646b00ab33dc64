// The part of the panel that shows the selection and what can be done to it.
import { Vector3 } from "three";
import { element } from "../../dom";
import { newGesture } from "../../history";
import type { JsonObject } from "../../service/types";
import { boxOf, type Thing } from "../level";
import { button, choicesForm, numbersForm, row, slider } from "./controls";
import type { Editor } from "./editor";
import { pinsOf } from "./pins";
import { isRegion, type Region, regionBetween, regionKindOf, rounded } from "./selection";
import { dialRange, freeSockets, modelOf, namesIn, swapsFor } from "./verbs";

type Child = HTMLElement | false | undefined;

function heading(title: string, note: string): HTMLElement {
    return element("h2", {}, title, " ", element("code", {}, note));
}

function verbRow(editor: Editor, isOfRegion: boolean): HTMLElement {
    const key = (name: string) => ({ "aria-keyshortcuts": name, title: `Key: ${name}` });
    return row(
        editor.can("reroll") && button("Reroll", () => editor.reroll(), key("R")),
        editor.can("pin") && button("Pin", () => editor.pin(), { "aria-pressed": String(editor.isPinned), ...key("K") }),
        // A region can free what was pinned in other ways.
        isOfRegion && button("Unpin", () => editor.pin(false)),
        editor.can("remove") && button("Remove", () => editor.remove(), key("Delete")),
    );
}

function regionDetails(editor: Editor, region: Region): Child[] {
    const resize = (one: Vector3, other: Vector3) => editor.select(regionBetween(one, other, region.kind) ?? region);
    if (region.kind === "stretch")
        return [
            heading("Stretch", `${rounded(region.to - region.from)} m`),
            verbRow(editor, true),
            numbersForm("Resize", { From: region.from, To: region.to }, ([from, to]) => resize(new Vector3(0, -from, 0), new Vector3(0, -to, 0))),
        ];
    const [X0, Z0, X1, Z1] = region.area;
    return [
        heading("Region", `${rounded(X1 - X0)} × ${rounded(Z1 - Z0)} m`),
        verbRow(editor, true),
        numbersForm("Resize", { X0, Z0, X1, Z1 }, ([x0, z0, x1, z1]) => resize(new Vector3(x0, 0, z0), new Vector3(x1, 0, z1))),
    ];
}

function dialSliders({ bench, level }: Editor, { id, dials = {} }: Thing): HTMLElement[] {
    return Object.entries(dials).map(([dial, value]) => {
        const gesture = newGesture();
        return slider(dial, value, [...dialRange(level.facts, id, dial), 0.01], (to) => bench.edit([`dial ${id}.${dial}=${to}`], gesture));
    });
}

function attachForm(editor: Editor, thing: Thing): Child {
    const [pieces, sockets] = [namesIn(editor.level.facts, "pieces"), freeSockets(editor.level.facts, thing)];
    if (sockets.length === 0) return undefined;
    const lists: [string, string[]][] = [["Piece to attach", pieces]];
    if (sockets.length > 1) lists.push(["Socket", sockets.map(({ name }) => name)]);
    return choicesForm("Attach", lists, ([piece, socket = 0]) => editor.create(`attach ${pieces[piece]}=${sockets[socket].target}`));
}

function selectRound(editor: Editor, thing: Thing): void {
    const box = boxOf(thing);
    const { min, max } = box.expandByScalar(Math.max(box.getSize(new Vector3()).length(), editor.level.size / 15));
    editor.select(regionBetween(min, max, regionKindOf(editor.level.facts)));
}

function thingDetails(editor: Editor, thing: Thing): Child[] {
    const { facts } = editor.level;
    const swaps = swapsFor(facts, thing);
    const dials = dialSliders(editor, thing);
    const properties = Object.entries(thing.properties ?? {}).map(([name, value]) => `${name} ${typeof value === "number" ? rounded(value) : value}`);
    return [
        swaps.length > 0 && choicesForm("Swap", [["Swap for", swaps]], ([index]) => editor.bench.edit([`swap ${thing.id}=${swaps[index]}`])),
        attachForm(editor, thing),
        dials.length > 0 && element("div", { role: "group", "aria-label": "Dials" }, ...dials),
        button("Select the region round it", () => selectRound(editor, thing)),
        properties.length > 0 && element("p", { class: "stage-hint" }, properties.join(" · ")),
    ];
}

export function selectionDetails(editor: Editor): Child[] {
    const { selection, thing, place } = editor;
    if (!selection) return [];
    if (isRegion(selection)) return regionDetails(editor, selection);
    const title = thing ? modelOf(editor.level.facts, thing) : "Point";
    return [
        heading(title, selection.id),
        verbRow(editor, false),
        editor.can("move") && place && numbersForm("Move", { X: place.x, Y: place.y, Z: place.z }, (numbers) => editor.moveTo(new Vector3(...numbers))),
        ...(thing ? thingDetails(editor, thing) : []),
    ];
}

/** A shape is one piece, so what is rerolled and pinned are the values and the nodes that it draws numbers for. */
export function shapeDetails({ bench, level }: Editor): Child[] {
    const { plan } = level.facts.saved;
    const pinned = pinsOf(level.facts).ids;
    function line([name, draws]: [string, JsonObject]): HTMLElement {
        const isPinned = pinned.has(name);
        const value = Array.isArray(draws.value) ? draws.value.map((number) => rounded(Number(number))).join(", ") : "";
        return row(
            element("span", { class: "stage-name", title: name }, name),
            element("span", { class: "stage-value" }, value),
            button("Reroll", () => bench.edit([`reroll ${name}`]), { "aria-label": `Reroll ${name}` }),
            button("Pin", () => bench.edit([`${isPinned ? "unpin" : "pin"} ${name}`]), { "aria-label": `Pin ${name}`, "aria-pressed": String(isPinned) }),
        );
    }
    const named = Object.entries({ ...(plan.values as JsonObject), ...(plan.nodes as JsonObject) }) as [string, JsonObject][];
    const drawn = named.filter(([, draws]) => draws.pinned || Object.values(draws).some(Array.isArray));
    return [
        button("Reroll all but the pinned", () => bench.edit(["reroll shape"]), { "aria-keyshortcuts": "R" }),
        drawn.length > 0 && element("div", { class: "stage-draws", role: "group", "aria-label": "Values and nodes" }, ...drawn.map(line)),
    ];
}
