// Places a graph's nodes in rows, with each above its users, and finds lanes for the wires that pass a row.

export interface Wired {
    name: string;
    inputs: string[];
}

export interface Layout {
    /** The middle of each node. */
    places: Map<string, { x: number; y: number }>;
    /** `through` has the wire's x in each row from its source's down to its user's. */
    wires: { from: string; to: string; index: number; top: number; through: number[] }[];
    width: number;
    height: number;
    /** From one row to the next. */
    pitch: number;
}

/** Pixels. */
export const NODE = { width: 72, height: 34 };
/** A wide graph has its rows further apart, so that its wires do not lie flat on one another. */
const ROW = { least: 58, most: 110, share: 0.7 };
const GAP = 8;
const LANE = 4;
const MARGIN = 14;
const SWEEPS = 6;

interface Slot {
    x: number;
    width: number;
    above: Slot[];
    below: Slot[];
}

/** Rows above the last user. A wire that closes a cycle, as in a text half typed, is left out. */
function heightsOf(nodes: Wired[]): Map<string, number> {
    const heights = new Map<string, number>();
    function heightOf(name: string): number {
        if (heights.has(name)) return heights.get(name) as number;
        heights.set(name, -1);
        const height = Math.max(-1, ...nodes.filter(({ inputs }) => inputs.includes(name)).map((user) => heightOf(user.name))) + 1;
        heights.set(name, height);
        return height;
    }
    for (const { name } of nodes) heightOf(name);
    return heights;
}

function mean(numbers: number[]): number {
    return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

/** Sorts a row by where its slots would like to be, and puts each run that would overlap round its mean wish. */
function settle(row: Slot[], side: "above" | "below"): void {
    const wishes = new Map(row.map((slot) => [slot, slot[side].length ? mean(slot[side].map(({ x }) => x)) : slot.x]));
    row.sort((one, other) => (wishes.get(one) as number) - (wishes.get(other) as number));
    const runs: { slots: Slot[]; shifts: number[] }[] = [];
    let edge = 0;
    for (const slot of row) {
        slot.x = edge + slot.width / 2;
        edge += slot.width + GAP;
        let run = { slots: [slot], shifts: [(wishes.get(slot) as number) - slot.x] };
        for (let last = runs.at(-1); last && mean(last.shifts) > mean(run.shifts); last = runs.at(-1)) {
            runs.pop();
            run = { slots: [...last.slots, ...run.slots], shifts: [...last.shifts, ...run.shifts] };
        }
        runs.push(run);
    }
    for (const { slots, shifts } of runs) for (const slot of slots) slot.x += mean(shifts);
}

export function layOut(nodes: Wired[]): Layout {
    const heights = heightsOf(nodes);
    const rows: Slot[][] = Array.from({ length: Math.max(0, ...heights.values()) + 1 }, () => []);
    const rowOf = (name: string) => rows.length - 1 - (heights.get(name) as number);
    function slotIn(row: number, width: number): Slot {
        rows[row].push({ x: 0, width, above: [], below: [] });
        return rows[row].at(-1) as Slot;
    }
    const slots = new Map(nodes.map(({ name }) => [name, slotIn(rowOf(name), NODE.width)]));
    const chains = nodes.flatMap(({ name: to, inputs }) =>
        inputs.flatMap((from, index) => {
            if (!slots.has(from) || rowOf(from) >= rowOf(to)) return [];
            const lanes = Array.from({ length: rowOf(to) - rowOf(from) - 1 }, (_, step) => slotIn(rowOf(from) + 1 + step, LANE));
            const chain = [slots.get(from), ...lanes, slots.get(to)] as Slot[];
            chain.slice(1).forEach((slot, step) => (slot.above.push(chain[step]), chain[step].below.push(slot)));
            return [{ from, to, index, chain }];
        }),
    );
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
        for (const row of [...rows].reverse()) settle(row, "below");
        if (sweep + 1 < SWEEPS) for (const row of rows) settle(row, "above");
    }
    const all = rows.flat();
    const left = all.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity) - MARGIN;
    const width = all.reduce((most, slot) => Math.max(most, slot.x + slot.width / 2 - left), 0) + MARGIN;
    const pitch = Math.min(Math.max((ROW.share * width) / rows.length, ROW.least), ROW.most);
    const yOf = (name: string) => MARGIN + NODE.height / 2 + pitch * rowOf(name);
    return {
        places: new Map([...slots].map(([name, { x }]) => [name, { x: x - left, y: yOf(name) }])),
        wires: chains.map(({ chain, ...wire }) => ({ ...wire, top: yOf(wire.from), through: chain.map(({ x }) => x - left) })),
        width,
        height: 2 * MARGIN + NODE.height + pitch * (rows.length - 1),
        pitch,
    };
}
