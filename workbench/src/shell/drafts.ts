// Keeps unsaved work and edits for as long as the browser's tab lives, through reloads and visits to the gallery.
import type { Source } from "../service/types";
import type { SavedLevel, Version } from "./open-file";

export interface Draft {
    source: Source;
    base: Version;
    /** The file that holds the source's edits, if one does. */
    saved?: SavedLevel;
    isUnsaved?: boolean;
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
