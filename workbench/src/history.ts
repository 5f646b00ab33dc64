// A value with undo and redo.

const LONGEST = 500;

let gestures = 0;

/** A name for the changes of one drag, or of one run of typing. */
export function newGesture(): string {
    return `gesture ${++gestures}`;
}

export class History<Value> {
    private past: Value[] = [];
    private future: Value[] = [];
    private gesture?: string;

    constructor(public present: Value) {}

    /** Whether a change of this gesture would take the place of the present value. */
    continues(gesture?: string): boolean {
        return gesture !== undefined && gesture === this.gesture;
    }

    /** Changes that follow one another with the same `gesture`, as those of one drag, are undone together. */
    push(value: Value, gesture?: string): void {
        if (!this.continues(gesture)) this.past = [...this.past.slice(1 - LONGEST), this.present];
        this.present = value;
        this.future = [];
        this.gesture = gesture;
    }

    get canUndo(): boolean {
        return this.past.length > 0;
    }

    get canRedo(): boolean {
        return this.future.length > 0;
    }

    undo(): void {
        this.move(this.past, this.future);
    }

    redo(): void {
        this.move(this.future, this.past);
    }

    private move(from: Value[], to: Value[]): void {
        if (from.length === 0) return;
        to.push(this.present);
        this.present = from.pop() as Value;
        this.gesture = undefined;
    }
}
