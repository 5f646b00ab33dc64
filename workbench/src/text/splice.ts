// The single changes that can be made to a recipe's text. Each leaves every other character, and every comment, alone.
import { isCollection, isMap, isNode, isPair, Lexer, type Node, stringify, type YAMLMap, type YAMLSeq } from "yaml";
import type { Json } from "../service/types";

export type Collection = YAMLMap | YAMLSeq;

const LONGEST_LINE = 110;
/** Tokens that the lexer adds to the text's own. The last announces a scalar. */
const MARKS = ["\x02", "\x18", "\x1f"];

export function lineStart(text: string, at: number): number {
    return at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
}

export function lineEnd(text: string, at: number): number {
    const end = text.indexOf("\n", at);
    return end < 0 ? text.length : end;
}

function indentAt(text: string, at: number): string {
    return " ".repeat(at - lineStart(text, at));
}

export function splice(text: string, from: number, to: number, inserted: string): string {
    return text.slice(0, from) + inserted + text.slice(to);
}

function commentsIn(text: string, from: number, to: number): string[] {
    const comments: string[] = [];
    let [at, previous] = [0, ""];
    for (const token of new Lexer().lex(text)) {
        if (token.startsWith("#") && previous !== MARKS[2] && at >= from && at < to) comments.push(token);
        if (!MARKS.includes(token)) at += token.length;
        previous = token;
    }
    return comments;
}

/** Comments in the stretch that is replaced go on lines of their own, above it. */
function replace(text: string, from: number, to: number, inserted: string): string {
    const start = lineStart(text, from);
    const indent = /^ */.exec(text.slice(start))?.[0] ?? "";
    const kept = commentsIn(text, from, to).map((comment) => `${indent}${comment}\n`);
    return splice(splice(text, from, to, inserted), start, start, kept.join(""));
}

/** Where a value or a pair stands, without the space and comments after it. */
export function spanOf(text: string, item: unknown): [number, number] {
    if (isPair(item)) return [spanOf(text, item.key)[0], spanOf(text, item.value ?? item.key)[1]];
    const [start, end] = (item as Node).range ?? [0, 0];
    if (isCollection(item) && !item.flow) return [start, spanOf(text, item.items.at(-1))[1]];
    const last = text.slice(0, end).trimEnd().length;
    return [Math.min(start, last), last];
}

/** A value on one line. A text that starts with a brace is written to as JSON, which is YAML too. */
export function inline(value: Json, isJson: boolean): string {
    if (Array.isArray(value)) return `[${value.map((item) => inline(item, isJson)).join(", ")}]`;
    if (typeof value === "object" && value !== null) {
        const pairs = Object.entries(value).map(([key, item]) => `${inline(key, isJson)}: ${inline(item, isJson)}`);
        return pairs.length ? `{ ${pairs.join(", ")} }` : "{}";
    }
    const isPlain = typeof value === "string" && !isJson && !/[,[\]{}\n]/.test(value);
    return isPlain ? stringify(value, { lineWidth: 0 }).trimEnd() : JSON.stringify(value);
}

/** What follows the colon of a key at `indent`: a list of maps, or anything long, gets a line an item. */
function afterKey(value: Json, indent: string): string {
    const line = inline(value, false);
    if (typeof value !== "object" || value === null) return ` ${line}`;
    const hasMaps = Object.values(value).some((item) => typeof item === "object" && item && !Array.isArray(item));
    if (!hasMaps && indent.length + line.length < LONGEST_LINE) return ` ${line}`;
    const inner = `${indent}  `;
    if (Array.isArray(value)) return value.map((item) => `\n${inner}- ${inline(item, false)}`).join("");
    return Object.entries(value).map(([key, item]) => `\n${inner}${inline(key, false)}:${afterKey(item, inner)}`).join("");
}

function isJsonText(text: string): boolean {
    return /^\s*\{\s*["}]/.test(text);
}

/** Keeps a comment that follows on the line in its column, where there is room. */
function replaceAligned(text: string, from: number, to: number, inserted: string): string {
    const gap = /^([^#\n]*?)( {2,})#/.exec(text.slice(to, lineEnd(text, to)));
    if (!gap || /["']/.test(gap[1]) || (text.slice(from, to) + inserted).includes("\n")) return replace(text, from, to, inserted);
    const spaces = " ".repeat(Math.max(2, gap[2].length + to - from - inserted.length));
    return splice(text, from, to + gap[0].length - 1, inserted + gap[1] + spaces);
}

export function replaceItem(text: string, parent: Collection, index: number, value: Json): string {
    const item = parent.items[index];
    const node = isPair(item) ? item.value : item;
    const line = inline(value, isJsonText(text));
    if (isPair(item) && !isNode(node)) return splice(text, spanOf(text, item)[1], spanOf(text, item)[1], `: ${line}`);
    const [from, to] = spanOf(text, node);
    if (isPair(item) && !parent.flow && !(node as Node).anchor && (from === to || typeof value === "object" || isCollection(node))) {
        const [keyStart, keyEnd] = spanOf(text, item.key);
        return replaceAligned(text, text.indexOf(":", keyEnd) + 1, to, afterKey(value, indentAt(text, keyStart)));
    }
    return replaceAligned(text, from, to, from === to ? ` ${line}` : line);
}

/** Adds to the end of a list, or with a key to a map. */
export function appendItem(text: string, parent: Collection, key: string | undefined, value: Json): string {
    const isJson = isJsonText(text);
    const [start, end] = spanOf(text, parent);
    const name = key === undefined ? "" : `${inline(key, isJson)}:`;
    if (!parent.flow) {
        const indent = indentAt(text, start);
        const item = key === undefined ? `- ${inline(value, false)}` : name + afterKey(value, indent);
        return splice(text, lineEnd(text, end), lineEnd(text, end), `\n${indent}${item}`);
    }
    const item = `${name} ${inline(value, isJson)}`.trimStart();
    if (parent.items.length === 0) return splice(text, start + 1, start + 1, isMap(parent) ? ` ${item} ` : item);
    const [lastStart, lastEnd] = spanOf(text, parent.items.at(-1));
    const rest = text.slice(lastEnd, lineEnd(text, lastEnd));
    const hasOwnLine = !text.slice(lineStart(text, lastStart), lastStart).trim() && lastEnd + rest.length < end;
    if (!hasOwnLine) return replaceAligned(text, lastEnd, lastEnd, `, ${item}`);
    const comma = /^\s*,/.test(rest) ? "" : ",";
    return splice(text, lastEnd, lastEnd + rest.length, `${comma}${rest}\n${indentAt(text, lastStart)}${item}`);
}

/** Where an item of a block starts: at its key, or at its dash. */
export function blockItemStart(text: string, parent: Collection, index: number): number {
    if (index === 0) return spanOf(text, parent)[0];
    const from = lineEnd(text, spanOf(text, parent.items[index - 1])[1]);
    return from + (/^(\s|#.*)*/.exec(text.slice(from))?.[0].length ?? 0);
}

/** The parent must have another item, unless it is in brackets. */
export function removeItem(text: string, parent: Collection, index: number): string {
    const [start, end] = spanOf(text, parent.items[index]);
    if (parent.flow) {
        const [open, close] = spanOf(text, parent);
        if (parent.items.length === 1) return replace(text, open + 1, close - 1, "");
        if (index + 1 < parent.items.length) return replace(text, start, spanOf(text, parent.items[index + 1])[0], "");
        return replaceAligned(text, spanOf(text, parent.items[index - 1])[1], end, "");
    }
    const from = blockItemStart(text, parent, index);
    const followsDash = text.slice(lineStart(text, from), from).trim() !== "";
    if (followsDash) return replace(text, from, blockItemStart(text, parent, index + 1), "");
    return replace(text, lineStart(text, from), lineEnd(text, end) + 1, "");
}
