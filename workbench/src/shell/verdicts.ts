// The levels of a recipe that have been called good or bad. They last as long as the browser's tab.
import type { Source } from "../service/types";

export type Verdict = "good" | "bad";

/** A verdict is of a seed under certain options, so it outlasts a change to them. */
export class Verdicts {
    private readonly key: string;
    private given = new Map<string, Verdict>();

    constructor(recipe: string) {
        this.key = `mapwright verdicts ${recipe}`;
        try {
            this.given = new Map(JSON.parse(sessionStorage.getItem(this.key) ?? "[]") as [string, Verdict][]);
        } catch {
            // Storage is off, so there are none from before a reload.
        }
    }

    of(source: Source): Verdict | undefined {
        return this.given.get(JSON.stringify(source));
    }

    sources(verdict: Verdict): Source[] {
        return [...this.given].filter(([, given]) => given === verdict).map(([source]) => JSON.parse(source) as Source);
    }

    /** Giving the same verdict again takes it back. */
    toggle(source: Source, verdict: Verdict): void {
        if (this.of(source) === verdict) this.given.delete(JSON.stringify(source));
        else this.given.set(JSON.stringify(source), verdict);
        this.store();
    }

    clear(): void {
        this.given.clear();
        this.store();
    }

    private store(): void {
        try {
            sessionStorage.setItem(this.key, JSON.stringify([...this.given]));
        } catch {
            // Storage is off or full, so they last until a reload.
        }
    }
}
