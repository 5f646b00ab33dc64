// What a source's recipe says, with its settings applied.
import { isMap, valueAt } from "../json";
import { rewrite, valueOf } from "../recipe-text";
import type { Facts, Json, JsonObject, Source } from "../service/types";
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

function relativeTo(file: string, path: string): string {
    const [folders, parts] = [file.split("/").slice(0, -1), path.split("/")];
    let shared = 0;
    while (shared < folders.length && folders[shared] === parts[shared]) shared++;
    return [...folders.slice(shared).map(() => ".."), ...parts.slice(shared)].join("/");
}

/** The options in force. The service names their files from the top of the folder, but a setting from beside `file`. */
export function optionsInForce({ saved: { plan } }: Facts, file: string): JsonObject {
    const assets = new Set((Array.isArray(plan.assets) ? plan.assets : []).map((asset) => valueAt(asset, ["path"])));
    return JSON.parse(JSON.stringify(plan.options), (_, value: Json) => (assets.has(value) ? relativeTo(file, String(value)) : value)) as JsonObject;
}
