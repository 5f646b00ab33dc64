// Places of note: markers, pins, and where placement failed.
import { Vector3 } from "three";
import { COLORS, disc, dots, edgesOf, group, type Icon, lines } from "../drawing";
import { pinsOf } from "../edit/pins";
import { extentOf, latticeOf } from "../edit/selection";
import { type Level, nameOf, ownBoxOf, positionOf } from "../level";
import type { Key, Overlay } from "./overlay";

const FLAG_PIXELS = 64;
/** How far a marker's head is drawn over its place. */
export const FLAG_RISE = 0.3 * FLAG_PIXELS;

const MARKER_COLORS = new Map([["start", COLORS.green], ["goal", COLORS.pink], ["key", COLORS.yellow], ["gate", COLORS.blue]]);
const OTHER_COLORS = [COLORS.red, COLORS.violet, COLORS.cyan, COLORS.accent];

const CAUSES: Record<string, [color: string, text: string] | undefined> = {
    overlap: [COLORS.red, "overlapped"],
    bounds: [COLORS.accent, "left the bounds"],
    keep_out: [COLORS.pink, "entered a keep-out box"],
    slope: [COLORS.yellow, "were too steep"],
    lean: [COLORS.green, "leaned"],
    roll: [COLORS.cyan, "rolled too far"],
    fold: [COLORS.violet, "folded"],
    reach: [COLORS.blue, "missed their socket"],
    no_piece: [COLORS.white, "found no piece"],
};

function groupedBy<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
    const groups = new Map<string, Item[]>(items.map((item) => [keyOf(item), []]));
    for (const item of items) groups.get(keyOf(item))?.push(item);
    return [...groups];
}

/** A map's pin, whose point is in the middle of the picture. */
function flag(color: string, letter: string): Icon {
    return (pen) => {
        Object.assign(pen, { fillStyle: color, strokeStyle: COLORS.ink, lineWidth: 0.06, lineJoin: "round" });
        pen.arc(0, -0.6, 0.33, 0.8 * Math.PI, 0.2 * Math.PI);
        pen.lineTo(0, 0);
        pen.closePath();
        pen.fill();
        pen.stroke();
        pen.scale(0.01, 0.01);
        Object.assign(pen, { fillStyle: COLORS.ink, font: "bold 42px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
        pen.fillText(letter, 0, -57);
    };
}

export const markers: Overlay = {
    label: "Markers",
    about: "The start, the goal, keys, gates and the recipe's own markers",
    applies: (level) => level.ofKind("marker").length > 0,
    isOnAtFirst: () => true,
    draw(level) {
        const object = group();
        let others = 0;
        const legend = groupedBy(level.ofKind("marker"), nameOf).map(([type, things]): Key => {
            const color = MARKER_COLORS.get(type) ?? OTHER_COLORS[others++ % OTHER_COLORS.length];
            // A gate has the G.
            object.add(dots(things.map(positionOf), flag(color, type === "goal" ? "★" : type.charAt(0).toUpperCase()), FLAG_PIXELS));
            return [color, type];
        });
        return { object, legend };
    },
};

function hasPins(level: Level): boolean {
    const { ids, regions } = pinsOf(level.facts);
    return ids.size + regions.length > 0;
}

export const pins: Overlay = {
    label: "Pins",
    about: "What rerolls leave as it is",
    applies: (level) => level.facts.generator !== "shape" && hasPins(level),
    isOnAtFirst: () => true,
    draw(level) {
        const { ids, regions } = pinsOf(level.facts);
        const things = [...ids].flatMap((id) => level.things.get(id) ?? []);
        const ends = [
            ...things.flatMap((thing) => edgesOf(ownBoxOf(thing), thing.matrix)),
            ...regions.map((region) => extentOf(region, level)).flatMap((box) => (box.isEmpty() ? [] : edgesOf(box))),
        ];
        const points = [...latticeOf(level.facts)].filter(([id]) => ids.has(id)).map(([, place]) => place);
        const boxes = Object.assign(lines(ends, COLORS.blue, 3.5), { renderOrder: 8 });
        const object = group(boxes, Object.assign(dots(points, disc(COLORS.blue), 26), { renderOrder: 14 }));
        return { object, legend: [[COLORS.blue, "pinned"]] };
    },
};

function ring(color: string): Icon {
    return (pen) => {
        pen.arc(0, 0, 0.8, 0, 2 * Math.PI);
        Object.assign(pen, { fillStyle: `${color}66`, strokeStyle: color, lineWidth: 0.25 });
        pen.fill();
        pen.stroke();
    };
}

export const failures: Overlay = {
    label: "Failed tries",
    about: "Where a piece was tried and did not fit; the larger the ring, the more tries",
    applies: (level) => Boolean(level.facts.failures?.length),
    draw(level) {
        const object = group();
        const legend = groupedBy(level.facts.failures ?? [], ({ cause }) => cause).map(([cause, all]): Key => {
            const [color, text] = CAUSES[cause] ?? [COLORS.white, cause];
            for (const [pixels, alike] of groupedBy(all, ({ count }) => String(13 + 5 * Math.min(Math.floor(Math.log2(count)), 5))))
                object.add(dots(alike.map(({ position }) => new Vector3(...position)), ring(color), Number(pixels)));
            return [color, `${all.reduce((sum, { count }) => sum + count, 0)} ${text}`];
        });
        return { object, legend };
    },
};
