// Changes a recipe's YAML or JSON text by path, keeping its comments and the layout of all that is not changed.
// Each function throws if the text does not parse.
import { isCollection, isMap as isMapNode, isPair, isScalar, isSeq, parseDocument, visit } from "yaml";
import { isEqual, isMap, type Path, valueAt, withValue } from "./json";
import type { Json } from "./service/types";
import {
    appendItem,
    blockItemStart,
    type Collection,
    inline,
    lineEnd,
    lineStart,
    removeItem,
    replaceItem,
    spanOf,
    splice,
} from "./text/splice";

export type { Path };

/** Each difference takes one change; this only bounds a text that no change mends. */
const MOST_CHANGES = 5000;

function parse(text: string): { root: unknown; data: Json } {
    const document = parseDocument(text, { merge: true });
    if (document.errors.length) throw new Error(`The recipe has an error: ${document.errors[0].message.split(/:?\n/)[0]}`);
    return { root: document.contents, data: document.toJS({ maxAliasCount: 10_000 }) as Json };
}

function indexIn(parent: Collection, step: string | number): number {
    if (isSeq(parent)) return Number(step) < parent.items.length ? Number(step) : -1;
    return parent.items.findIndex((pair) => isScalar(pair.key) && String(pair.key.value) === String(step));
}

function childOf(parent: Collection, index: number): unknown {
    const item = parent.items[index];
    return isPair(item) ? item.value : item;
}

function collectionAt(root: unknown, path: Path): Collection | undefined {
    let node = root;
    for (const step of path) node = isCollection(node) ? childOf(node, indexIn(node, step)) : undefined;
    return isCollection(node) ? node : undefined;
}

function canBecome(node: unknown, wanted: Json): node is Collection {
    if (!(isSeq(node) && Array.isArray(wanted)) && !(isMapNode(node) && isMap(wanted))) return false;
    return Boolean((node as Collection).flow) || Object.keys(wanted).length > 0;
}

/** Makes one change that brings `node`, which holds `present`, nearer to `wanted`. */
function changeOnce(text: string, node: Collection, present: Json, wanted: Json): string {
    for (const [key, value] of Object.entries(wanted as object) as [string, Json][]) {
        const before = valueAt(present, [key]);
        if (isEqual(before, value)) continue;
        const index = indexIn(node, key);
        if (index < 0) return appendItem(text, node, isSeq(node) ? undefined : key, value);
        const child = childOf(node, index);
        return canBecome(child, value) ? changeOnce(text, child, before as Json, value) : replaceItem(text, node, index, value);
    }
    const extra = Object.keys(present as object).filter((key) => valueAt(wanted, [key]) === undefined);
    const index = indexIn(node, extra[extra.length - 1]);
    if (index < 0) throw new Error(`"${extra[0]}" comes from a merged anchor. Change it in the recipe's text.`);
    return removeItem(text, node, index);
}

/** The names of the aliases that have no anchor before them. */
function orphansIn(text: string): Set<string> {
    const document = parseDocument(text);
    const names = new Set<string>();
    visit(document, { Alias: (_, alias) => void (alias.resolve(document) || names.add(alias.source)) });
    return names;
}

function writeOutAliases(text: string, names: Set<string>): string {
    const document = parseDocument(text, { merge: true });
    const found: { span: [number, number]; value: Json }[] = [];
    visit(document, {
        Alias(_, alias) {
            if (names.has(alias.source)) found.push({ span: spanOf(text, alias), value: alias.toJS(document) as Json });
        },
    });
    return found.reduceRight((result, { span, value }) => splice(result, ...span, inline(value, false)), text);
}

/** If the change takes an anchor away from its aliases, they are first given their own copies of its value. */
function keepingAliases(text: string, change: (text: string) => string): string {
    const changed = change(text);
    const orphans = changed.includes("*") ? orphansIn(changed) : new Set<string>();
    return orphans.size ? change(writeOutAliases(text, orphans)) : changed;
}

/** Works on bare line ends, and gives the text its own back. */
function withPlainLines(text: string, change: (plain: string) => string): string {
    const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
    const plain = text.slice(mark.length).replaceAll("\r\n", "\n");
    const changed = keepingAliases(plain, change);
    if (changed === plain) return text;
    return mark + (text.includes("\r\n") ? changed.replaceAll("\n", "\r\n") : changed);
}

/** The text, changed no more than it must be to hold `wanted`. */
export function rewrite(text: string, wanted: Json): string {
    return withPlainLines(text, (plain) => {
        for (let changes = 0; changes < MOST_CHANGES; changes++) {
            const { root, data } = parse(plain);
            if (isEqual(data, wanted)) return plain;
            if (!canBecome(root, wanted)) break;
            plain = keepingAliases(plain, (each) => changeOnce(each, parse(each).root as Collection, data, wanted));
        }
        throw new Error("This change cannot be written into the recipe. Make it in the recipe's text.");
    });
}

/** The value at `path`, or with none the whole recipe. */
export function valueOf(text: string, path: Path = []): Json | undefined {
    return valueAt(parse(text).data, path);
}

/** Makes the maps on the way. An index one past the end of a list adds an item. */
export function setPath(text: string, path: Path, value: Json): string {
    return rewrite(text, withValue(parse(text).data, path, value) as Json);
}

export function removePath(text: string, path: Path): string {
    const wanted = withValue(parse(text).data, path, undefined) as Json;
    const removed = withPlainLines(text, (plain) => {
        const parent = collectionAt(parse(plain).root, path.slice(0, -1));
        const index = parent ? indexIn(parent, path[path.length - 1]) : -1;
        return parent && index >= 0 && parent.items.length > 1 ? removeItem(plain, parent, index) : plain;
    });
    return rewrite(removed, wanted);
}

/** Gives the key at `path` another name, where it stands. */
export function renameKey(text: string, path: Path, name: string): string {
    return withPlainLines(text, (plain) => {
        const parent = collectionAt(parse(plain).root, path.slice(0, -1));
        const pair = parent?.items[indexIn(parent, path[path.length - 1])];
        if (!isPair(pair)) throw new Error(`"${path.join(".")}" comes from an anchor. Change it in the recipe's text.`);
        const [from, to] = spanOf(plain, pair.key);
        return splice(plain, from, to, inline(name, plain[from] === '"'));
    });
}

/** An item of a block takes its lines with it, and the comment lines above them. */
function movableSpans(text: string, list: Collection): [number, number][] {
    return list.items.map((item, index) => {
        if (list.flow) return spanOf(text, item);
        let start = lineStart(text, blockItemStart(text, list, index));
        const floor = index ? spanOf(text, list.items[index - 1])[1] : 0;
        while (lineStart(text, start - 1) > floor && /^ *#/.test(text.slice(lineStart(text, start - 1), start)))
            start = lineStart(text, start - 1);
        return [start, lineEnd(text, spanOf(text, item)[1])];
    });
}

function moved<Item>(items: readonly Item[], from: number, to: number): Item[] {
    const result = [...items];
    result.splice(to, 0, ...result.splice(from, 1));
    return result;
}

/** Moves an item of the list at `path`, so that it ends up at index `to`. */
export function moveItem(text: string, path: Path, from: number, to: number): string {
    const data = parse(text).data;
    const items = valueAt(data, path);
    if (!Array.isArray(items)) throw new Error(`"${path.join(".")}" is not a list.`);
    const reordered = withPlainLines(text, (plain) => {
        const list = collectionAt(parse(plain).root, path);
        const spans = list ? movableSpans(plain, list) : [];
        const pieces = moved(spans, from, to).map((span) => plain.slice(...span));
        return spans.reduceRight((result, [start, end], index) => result.slice(0, start) + pieces[index] + result.slice(end), plain);
    });
    return rewrite(reordered, withValue(data, path, moved(items, from, to)) as Json);
}
