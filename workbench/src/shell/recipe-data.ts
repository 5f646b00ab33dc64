// What a source's recipe says, with its settings applied.
import { isMap } from "../json";
import { rewrite, valueOf } from "../recipe-text";
import type { JsonObject, Source } from "../service/types";
import { withSettings } from "../settings";

/** Undefined if the text is no map, as while it is being typed. */
export function dataOf(text: string | undefined, set?: JsonObject): JsonObject | undefined {
    try {
        const data = valueOf(text ?? "");
        return isMap(data) ? withSettings(data, set) : undefined;
    } catch {
        return undefined;
    }
}

/** The recipe's text with the source's settings written into it. Throws if they cannot be. */
export function wholeText({ text = "", set = {} }: Source): string {
    return Object.keys(set).length ? rewrite(text, withSettings(valueOf(text) as JsonObject, set)) : text;
}

/** UTF-8, or UTF-16 with a byte order mark, as the library reads recipes. */
export function decodeRecipe(bytes: ArrayBuffer): string {
    const [first, second] = new Uint8Array(bytes);
    const encoding = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
    try {
        return new TextDecoder(encoding, { ignoreBOM: true, fatal: true }).decode(bytes);
    } catch {
        throw new Error("The recipe is neither UTF-8 nor UTF-16. Save it as UTF-8 in a text editor.");
    }
}
