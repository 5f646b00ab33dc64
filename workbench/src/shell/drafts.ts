// Keeps unsaved work for as long as the browser's tab lives, through reloads and visits to the gallery.
import type { Source } from "../service/types";
import type { Version } from "./open-file";

export interface Draft {
    source: Source;
    base: Version;
}

const KEY = "mapwright drafts";

function stored(): [string, Draft][] {
    try {
        return JSON.parse(sessionStorage.getItem(KEY) ?? "[]") as [string, Draft][];
    } catch {
        return [];
    }
}

export const drafts = new Map(stored());

export function keepDraft(path: string, draft?: Draft): void {
    if (draft) drafts.set(path, draft);
    else drafts.delete(path);
    try {
        sessionStorage.setItem(KEY, JSON.stringify([...drafts]));
    } catch {
        // Storage is off or full. The drafts then last until a reload, which the page warns of.
    }
}
