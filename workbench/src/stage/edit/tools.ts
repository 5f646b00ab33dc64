// The tools that select, move and add.
import { Vector2, Vector3 } from "three";
import { newGesture } from "../../history";
import { COLORS, disc, dots, group, lines } from "../drawing";
import { positionOf } from "../level";
import { FLAG_RISE } from "../overlays/places";
import { choice } from "./controls";
import type { Editor } from "./editor";
import { airAt, dotAt, groundAt, planeAt, surfaceAt } from "./picking";
import { keptInCell, latticeOf, regionBetween, regionKindOf } from "./selection";
import type { Drag, Tool } from "./tool";
import { addableNames, placeText, verbsFor } from "./verbs";

/** Pixels by which the pointer may miss a dot. */
const GRASP = 12;
const UP = new Vector3(0, 1, 0);

function isFormation(editor: Editor): boolean {
    return editor.level.facts.generator === "formation";
}

/** The edit is made only when it is let go, as most places on the way would be refused. */
function carry(editor: Editor, from: Vector2, place: Vector3): Drag {
    const placeAt = (spot: Vector2) => (isFormation(editor) ? airAt(editor, spot, place) : groundAt(editor, spot));
    const grip = place.clone().sub(placeAt(from) ?? place);
    return {
        move: (spot) => editor.preview(placeAt(spot)?.add(grip)),
        end: () => editor.destination && editor.moveTo(editor.destination),
        cancel: () => editor.preview(),
    };
}

export function selectTool(editor: Editor, showsMarkers: () => boolean): Tool {
    function idAt(spot: Vector2): string | undefined {
        const markers = showsMarkers() ? editor.level.ofKind("marker") : [];
        const marker = dotAt(editor, new Vector2(spot.x, spot.y + FLAG_RISE), markers.map((thing) => [thing.id, positionOf(thing)]), GRASP);
        if (marker) return marker;
        const thing = surfaceAt(editor, spot)?.thing;
        const isBackground = thing && ["terrain", "object"].includes(thing.kind) && verbsFor(editor.level.facts, thing).length === 0;
        return isBackground ? undefined : thing?.id;
    }
    return {
        label: "Select",
        hint: "Click a thing to select it. Drag elsewhere to look round.",
        applies: () => editor.level.facts.generator !== "shape",
        click(spot) {
            const id = idAt(spot);
            editor.select(id ? { kind: "thing", id } : undefined);
        },
        press(spot) {
            const { thing } = editor;
            return thing && editor.can("move") && idAt(spot) === thing.id ? carry(editor, spot, positionOf(thing)) : undefined;
        },
    };
}

export function regionTool(editor: Editor): Tool {
    let corner: Vector3 | undefined;
    function placeAt(spot: Vector2): Vector3 | undefined {
        return isFormation(editor) ? (surfaceAt(editor, spot)?.point ?? airAt(editor, spot, editor.view.camera.target)) : groundAt(editor, spot);
    }
    function stretchTo(spot?: Vector2): void {
        const other = corner && spot && placeAt(spot);
        if (corner && other) editor.select(regionBetween(corner, other, regionKindOf(editor.level.facts)));
    }
    function setCorner(place?: Vector3): void {
        corner = place;
        editor.view.setLayer("corner", place && dots([place], disc(COLORS.accent), 12));
    }
    return {
        label: "Region",
        hint: "Drag over a region, or click two of its corners.",
        applies: () => editor.level.facts.generator !== "shape",
        click(spot) {
            stretchTo(spot);
            setCorner(corner ? undefined : placeAt(spot));
        },
        press(from) {
            const before = editor.selection;
            return {
                move(spot) {
                    if (!corner) setCorner(placeAt(from));
                    stretchTo(spot);
                },
                end: () => setCorner(),
                cancel() {
                    setCorner();
                    editor.select(before);
                },
            };
        },
        hover: stretchTo,
        hide: () => setCorner(),
    };
}

/** The level follows as the point is dragged. */
function dragPoint(editor: Editor, id: string, from: Vector2, place: Vector3): Drag {
    const gesture = newGesture();
    const start = editor.bench.source;
    const facing = editor.view.camera.onGround(0, 1);
    return {
        move(spot, isShifted) {
            const [now, then] = [spot, from].map((each) => planeAt(editor, each, place, isShifted ? UP : facing));
            if (!now || !then) return;
            const by = now.sub(then).multiply(isShifted ? new Vector3(1, 0, 1) : UP);
            editor.moveTo(keptInCell(editor.level.facts, id, by.add(place)), gesture);
        },
        end() {},
        cancel() {
            if (editor.destination || editor.bench.source !== start) editor.moveTo(place, gesture);
        },
    };
}

export function pointTool(editor: Editor): Tool {
    const lattice = () => latticeOf(editor.level.facts);
    return {
        label: "Points",
        hint: "Drag a point up or down, or with Shift sideways.",
        applies: () => lattice().size > 0,
        click(spot, isByKey) {
            const id = dotAt(editor, spot, lattice(), isByKey ? Infinity : GRASP);
            editor.select(id ? { kind: "point", id } : undefined);
        },
        press(spot) {
            const id = dotAt(editor, spot, lattice(), GRASP);
            if (!id) return undefined;
            editor.select({ kind: "point", id });
            return dragPoint(editor, id, spot, editor.place as Vector3);
        },
        show() {
            const points = [...lattice().values()];
            const columns = editor.level.facts.ground?.lattice_columns ?? 1;
            const ends = points.flatMap((point, index) => [
                ...(index % columns ? [points[index - 1], point] : []),
                ...(index >= columns ? [points[index - columns], point] : []),
            ]);
            const handles = Object.assign(dots(points, disc(COLORS.white), 9), { renderOrder: 15 });
            editor.view.setLayer("lattice", group(lines(ends, COLORS.white, 1, true), handles));
        },
        hide: () => editor.view.setLayer("lattice"),
    };
}

export function addTool(editor: Editor): Tool {
    let chosen = "";
    const names = () => addableNames(editor.level.facts);
    const name = () => (names().includes(chosen) ? chosen : names()[0]);
    return {
        label: "Add",
        hint: "Click where it is to stand.",
        applies: () => names().length > 0,
        click(spot) {
            const place = isFormation(editor) ? airAt(editor, spot, editor.view.camera.target) : groundAt(editor, spot);
            if (place) editor.create(`add ${name()}=${placeText(place)}`);
        },
        controls: () => [choice("Thing", names(), names().indexOf(name()), (index) => (chosen = names()[index]))],
    };
}
