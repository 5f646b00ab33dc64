// The level being worked on. Every part of the page changes it here, and listens here for the result.
import { History } from "./history";
import { type Client, problemOf } from "./service/client";
import type { Facts, Json, Problem, Source } from "./service/types";
import { settingText } from "./settings";

/** A level that has been made. `glb` is missing for a cavern, which is drawn from its tiles. */
export interface Shown {
    source: Source;
    facts: Facts;
    glb?: ArrayBuffer;
}

/** "source" is what the user has asked for, "shown" what has come of it, "status" is `isBusy` and `problem`. */
export type Topic = "source" | "shown" | "status";

/** A request this young may finish, so that a drag shows levels as it goes. An older one is superseded. */
const PATIENCE_MS = 600;

interface QueuedEdit {
    gesture?: string;
    isReplaced: boolean;
    done?: Promise<boolean>;
}

export class Bench {
    shown?: Shown;
    problem?: Problem;
    isBusy = false;
    history: History<Source>;

    private readonly listeners = new Set<{ topic: Topic; call: () => void }>();
    private readonly channel = Math.random().toString(36).slice(2);
    private turn = 0;
    private running?: Promise<unknown>;
    private latest?: object;
    private lastEdit?: QueuedEdit;
    private beforeGesture: Source;

    constructor(
        readonly client: Client,
        source: Source,
    ) {
        this.history = new History(source);
        this.beforeGesture = source;
    }

    get source(): Source {
        return this.history.present;
    }

    /** Gives the function that ends the listening. */
    on(topic: Topic, call: () => void): () => void {
        const listener = { topic, call };
        this.listeners.add(listener);
        return () => this.listeners.delete(listener);
    }

    /** Changes the recipe's text, the seed, the settings or the steps. It stands even if no level comes of it. */
    change(patch: Partial<Source>, gesture?: string): Promise<boolean> {
        this.record({ ...this.source, ...patch }, gesture);
        return this.refresh();
    }

    /** Sets an option: as a setting while the level is as generated, and as an edit once it has others. */
    setOption(key: string, value: Json, gesture?: string): Promise<boolean> {
        if (!this.source.level && !this.source.steps?.length)
            return this.change({ set: { ...this.source.set, [key]: value } }, gesture);
        return this.edit([`set ${settingText(key, value)}`], gesture);
    }

    /**
     * Adds a step, which stands only if it is accepted. Edits wait for one another, so that none is lost; within a
     * gesture, each takes the place of the one before.
     */
    async edit(edits: string[], gesture?: string): Promise<boolean> {
        const earlier = this.lastEdit;
        if (gesture !== undefined && earlier?.gesture === gesture) earlier.isReplaced = true;
        const edit: QueuedEdit = { gesture, isReplaced: false };
        this.lastEdit = edit;
        edit.done = (async () => {
            await earlier?.done;
            if (edit.isReplaced) return false;
            const base = this.history.continues(gesture) ? this.beforeGesture : this.source;
            const steps = base.steps ?? [];
            const source = { ...base, steps: [...steps, { edits, seed: steps.length + 1 }] };
            return this.make(source, () => this.record(source, gesture));
        })();
        return edit.done;
    }

    undo(): Promise<boolean> {
        this.history.undo();
        this.tell("source");
        return this.refresh();
    }

    redo(): Promise<boolean> {
        this.history.redo();
        this.tell("source");
        return this.refresh();
    }

    /** Goes on from `source`, with nothing to undo. */
    restart(source: Source): Promise<boolean> {
        this.history = new History(source);
        this.tell("source");
        return this.refresh();
    }

    /** Makes the level again, as when one of its files has changed. */
    refresh(): Promise<boolean> {
        return this.make(this.source);
    }

    /** Shows a problem that arose elsewhere in the page, or with none clears it. */
    report(problem?: Problem): void {
        this.problem = problem;
        this.tell("status");
    }

    private record(source: Source, gesture?: string): void {
        if (!this.history.continues(gesture)) this.beforeGesture = this.source;
        this.history.push(source, gesture);
        this.tell("source");
    }

    /** Is true if the level was made and shown; false if it was refused or superseded. */
    private async make(source: Source, accept?: () => void): Promise<boolean> {
        const turn = ++this.turn;
        this.isBusy = true;
        this.tell("status");
        await this.running;
        if (turn !== this.turn) return false;

        const making = this.fetchAndShow(source, accept);
        this.running = Promise.race([making, new Promise((wake) => setTimeout(wake, PATIENCE_MS))]);
        const isShown = await making;
        if (turn === this.turn) this.isBusy = false;
        this.tell("status");
        return isShown;
    }

    private async fetchAndShow(source: Source, accept?: () => void): Promise<boolean> {
        const asked = { ...source, channel: this.channel };
        const before = this.source;
        const request = (this.latest = {});
        try {
            const facts = await this.client.inspect(asked);
            if (request !== this.latest) return false;
            const glb = facts.tile_map ? undefined : await this.client.generate(asked, { format: "glb", instancing: true });
            // An edit is of the level that it was made on, so it is dropped if the user has gone on to another.
            if (request !== this.latest || (accept && before !== this.source)) return false;
            accept?.();
            // The change on disk that had a save refused also reloads the level, which must not hide the refusal.
            if (this.problem?.code !== "changed" || source !== this.shown?.source) this.problem = undefined;
            this.shown = { source, facts, glb };
            this.tell("shown");
            return true;
        } catch (error) {
            if (request === this.latest) this.problem = problemOf(error);
            return false;
        }
    }

    private tell(topic: Topic): void {
        for (const listener of [...this.listeners]) if (listener.topic === topic) listener.call();
    }
}
