// The recipe or saved level that is open, as it is on disk: whether the bench differs, saving, and following changes.
import type { Bench } from "../bench";
import { rewrite } from "../recipe-text";
import { type Client, problemOf } from "../service/client";
import type { Source } from "../service/types";
import { merged } from "../settings";
import { dataOf, decodeRecipe, wholeText } from "./recipe-data";

/** A file as it was read or written. A saved level has no text here. */
export interface Version {
    text?: string;
    etag: string;
}

export interface SavedLevel {
    path: string;
    etag: string;
}

export async function readRecipe(client: Client, path: string): Promise<Version> {
    const { bytes, etag } = await client.read(path);
    return { text: decodeRecipe(bytes), etag };
}

/** Their text with my changes in it. Undefined if the two collide, or if something I typed, such as a comment, would go. */
function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
    if (mine === base || mine === theirs) return theirs;
    const [baseData, myData, theirData] = [base, mine, theirs].map((text) => dataOf(text));
    if (!baseData || !myData || !theirData) return undefined;
    try {
        const both = rewrite(base, myData) === mine && merged(baseData, myData, theirData);
        return both ? rewrite(theirs, both) : undefined;
    } catch {
        return undefined;
    }
}

export class OpenFile {
    /** What is on disk now, if it could not be merged with the changes made here. */
    conflict?: Version;
    isOffline = false;

    private readonly listeners: (() => void)[] = [];
    private readonly levelEtags = new Map<string, string>();
    private lastSaved?: { path: string; source: Source };
    private stamped?: { subject: Source; stamp: string };
    private queue: Promise<unknown> = Promise.resolve();

    /** `base` is the version that the bench's source was made from, and `saved` a file that holds its level. */
    constructor(
        private readonly bench: Bench,
        public base: Version,
        saved?: SavedLevel,
    ) {
        if (saved) this.noteSaved(saved, bench.source);
    }

    get path(): string {
        return this.bench.source.recipe ?? this.bench.source.level ?? "";
    }

    get hasUnsavedRecipe(): boolean {
        const { recipe, text, set = {} } = this.bench.source;
        return recipe !== undefined && (text !== this.base.text || Object.keys(set).length > 0);
    }

    get hasUnsavedEdits(): boolean {
        return Boolean(this.bench.source.steps?.length) && !this.savedLevel;
    }

    /** Where the level was last saved to. Another seed is another level, and must not take its file. */
    get levelPath(): string | undefined {
        const { level, seed } = this.bench.source;
        return this.lastSaved && this.lastSaved.source.seed === seed ? this.lastSaved.path : level;
    }

    /** The file that holds the level as it is now. */
    get savedLevel(): SavedLevel | undefined {
        const { path = "", source } = this.lastSaved ?? {};
        return source === this.bench.source ? { path, etag: this.levelEtags.get(path) ?? "" } : undefined;
    }

    onChange(call: () => void): void {
        this.listeners.push(call);
    }

    /** Takes in whatever has changed on disk, and says whether anything had. */
    poll(): Promise<boolean> {
        return this.inTurn(async () => {
            const wasOffline = this.isOffline;
            try {
                const hasChanged = await this.takeChanges();
                this.isOffline = false;
                if (wasOffline && this.bench.problem) void this.bench.refresh();
                return hasChanged;
            } catch (error) {
                // Other failures pass: a file is missing for a moment while an editor replaces it.
                this.isOffline = problemOf(error).code === "offline";
                return false;
            }
        });
    }

    /** Is false, with `conflict` set and nothing written, if the file has changed in a way that cannot be merged. */
    saveRecipe(): Promise<boolean> {
        return this.inTurn(async () => {
            const isMissing = await this.takeRecipe().then(() => false, isNotFound);
            if (this.conflict) return false;
            const source = this.bench.source;
            const text = wholeText(source);
            this.stamped = undefined;
            this.base = { text, etag: await this.bench.client.write(this.path, text, isMissing ? undefined : this.base.etag) };
            if (text !== source.text && source === this.bench.source) void this.bench.change({ text, set: {} });
            return true;
        });
    }

    /** Replaces only the version of a file that was opened or written here. */
    saveLevel(path: string): Promise<void> {
        return this.inTurn(async () => {
            const source = this.bench.source;
            const isOwn = path === source.level;
            const etag = isOwn ? this.base.etag : this.levelEtags.get(path);
            const saved = await this.bench.client.ask<{ etag: string }>("save", { ...source, path, etag });
            this.noteSaved({ path, etag: saved.etag }, source);
            if (!isOwn) return;
            // The file now holds the edits, so the earlier states would apply them a second time.
            this.base = saved;
            this.stamped = undefined;
            void this.bench.restart({ level: path });
        });
    }

    /** Settles a conflict. Taking theirs can be undone, and keeping mine writes nothing yet. */
    resolve(side: "mine" | "theirs"): void {
        this.base = this.conflict ?? this.base;
        this.conflict = undefined;
        if (side === "theirs") void this.bench.change({ text: this.base.text, set: {} });
        this.tell();
    }

    private noteSaved({ path, etag }: SavedLevel, source: Source): void {
        this.levelEtags.set(path, etag);
        this.lastSaved = { path, source };
    }

    private async takeChanges(): Promise<boolean> {
        const { recipe, level, text, set } = this.bench.source;
        const stampOf = (subject: Source) => this.bench.client.ask<{ stamp: string; etag: string }>("stamp", subject);
        const subject = { recipe, level, text, set };
        const before = this.stamped;
        const { stamp, etag } = await stampOf(subject);
        // A stamp is comparable only with one of the same text, which names the same files.
        const isSame = before?.subject.text === text && before?.subject.set === set;
        const hasMoved = before && before.stamp !== (isSame ? stamp : (await stampOf(before.subject)).stamp);
        this.stamped = { subject, stamp };
        if (recipe && etag && etag !== (this.conflict ?? this.base).etag && (await this.takeRecipe())) return true;
        if (level && (!this.base.etag || !this.bench.source.steps?.length)) this.base = { etag };
        if (hasMoved) void this.bench.refresh();
        return Boolean(hasMoved);
    }

    /** Is true if the bench has been given a new text. */
    private async takeRecipe(): Promise<boolean> {
        const theirs = await readRecipe(this.bench.client, this.path);
        const mine = this.bench.source.text ?? "";
        const text = theirs.text === this.base.text ? mine : mergeTexts(this.base.text ?? "", mine, theirs.text ?? "");
        this.conflict = text === undefined ? theirs : undefined;
        if (text === undefined) return false;
        this.base = theirs;
        if (text !== mine) void this.bench.change({ text });
        return text !== mine;
    }

    /** A poll that overlapped a save would take the page's own writing for someone else's. */
    private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
        const done = this.queue.then(work).finally(() => this.tell());
        this.queue = done.catch(() => {});
        return done;
    }

    private tell(): void {
        for (const listener of this.listeners) listener();
    }
}

function isNotFound(error: unknown): true {
    if (problemOf(error).code !== "not_found") throw error;
    return true;
}
