// The selection, its highlight, and the edits that the keys, the tools and the panel all make of it.
import { Box3, MeshBasicMaterial, type Object3D, Vector3 } from "three";
import type { Bench } from "../../bench";
import { newGesture } from "../../history";
import { COLORS, copyOf, disc, dots, edgesOf, group, lines } from "../drawing";
import { type Level, ownBoxOf, type Thing } from "../level";
import type { Shading } from "../shading";
import type { View } from "../view";
import { pinsOf } from "./pins";
import { boxOfRegion, extentOf, isRegion, placeOf, rounded, type Selection, successorOf, targetOf } from "./selection";
import { placeText, POINT_VERBS, REGION_VERBS, type Verb, verbsFor } from "./verbs";

/** Names what to select once an edit has been made. */
type Sequel = (before: Level, after: Level) => string | undefined;

const firstNew: Sequel = (before, after) => [...after.things.keys()].find((id) => !before.things.has(id));

export class Editor {
    /** Where the selection is being taken, until the level shows it there. */
    destination?: Vector3;

    /** It outlasts a level that lacks it, so that an undo brings it back. */
    private chosen?: Selection;
    private sequel?: Sequel;
    private nudges = newGesture();
    private highlight?: Object3D;

    constructor(
        readonly bench: Bench,
        readonly view: View,
        readonly shading: Shading,
        private readonly onSelect: () => void,
    ) {}

    /** The editor is used only once the view has one. */
    get level(): Level {
        return this.view.level as Level;
    }

    get selection(): Selection | undefined {
        return this.chosen && (isRegion(this.chosen) || placeOf(this.chosen, this.level)) ? this.chosen : undefined;
    }

    get thing(): Thing | undefined {
        return this.chosen?.kind === "thing" ? this.level.things.get(this.chosen.id) : undefined;
    }

    get place(): Vector3 | undefined {
        return this.chosen && placeOf(this.chosen, this.level);
    }

    /** For a region: whether just that one was pinned. */
    get isPinned(): boolean {
        const { ids, regions } = pinsOf(this.level.facts);
        return this.chosen !== undefined && [...ids, ...regions.map(targetOf)].includes(targetOf(this.chosen));
    }

    can(verb: Verb): boolean {
        const { selection, thing } = this;
        if (!selection) return false;
        return (thing ? verbsFor(this.level.facts, thing) : isRegion(selection) ? REGION_VERBS : POINT_VERBS).includes(verb);
    }

    select(selection?: Selection): void {
        this.chosen = selection;
        this.destination = undefined;
        this.nudges = newGesture();
        this.drawSelection();
        this.onSelect();
    }

    /** For a new level in the view. */
    follow(before?: Level): void {
        const id = before && this.sequel?.(before, this.level);
        if (id) this.chosen = { kind: "thing", id };
        if (before?.facts.seed !== this.level.facts.seed) this.chosen = undefined;
        this.drawSelection();
    }

    /** For when every edit has been shown or refused. */
    rest(): void {
        this.sequel = undefined;
        if (this.destination) this.preview();
    }

    lookAtSelection(): void {
        const extent = this.selection ? extentOf(this.selection, this.level) : new Box3();
        if (extent.isEmpty()) return this.view.camera.showLevel(this.level);
        const radius = extent.getSize(new Vector3()).length() * 0.65;
        this.view.camera.showPlace(extent.getCenter(new Vector3()), Math.max(radius, this.level.size / 60));
    }

    reroll(): void {
        if (!this.selection || !this.can("reroll")) return;
        const target = targetOf(this.selection);
        this.make(`reroll ${target}`, (before, after) => (after.things.has(target) ? undefined : successorOf(target, before, after)));
    }

    pin(isPinned = !this.isPinned): void {
        if (this.selection && this.can("pin")) void this.bench.edit([`${isPinned ? "pin" : "unpin"} ${targetOf(this.selection)}`]);
    }

    remove(): void {
        if (this.selection && this.can("remove")) void this.bench.edit([`remove ${targetOf(this.selection)}`]);
    }

    /** Makes an edit that adds a thing, and selects that. */
    create(edit: string): void {
        this.make(edit, firstNew);
    }

    /** Shows the selection at that place, or with none where it is. */
    preview(destination?: Vector3): void {
        this.destination = destination;
        this.highlight?.position.copy(destination && this.place ? destination.clone().sub(this.place) : new Vector3());
        this.view.redraw();
    }

    moveTo(destination: Vector3, gesture?: string): void {
        const { selection, place } = this;
        if (!selection || !place || !this.can("move")) return;
        const isUpright = selection.kind === "point" && place.x === destination.x && place.z === destination.z;
        this.preview(destination);
        void this.bench.edit([`move ${targetOf(selection)}=${isUpright ? rounded(destination.y) : placeText(destination)}`], gesture);
    }

    /** A run of nudges is undone as one. */
    nudge(by: Vector3): void {
        const from = this.destination ?? this.place;
        if (from) this.moveTo(from.clone().add(by), this.nudges);
    }

    private make(edit: string, sequel: Sequel): void {
        // Until the last one is shown, the selection may name what is gone.
        if (this.sequel) return;
        this.sequel = sequel;
        void this.bench.edit([edit]);
    }

    private drawSelection(): void {
        const { selection, thing, place } = this;
        this.shading.showRegion(selection && isRegion(selection) ? boxOfRegion(selection, this.level) : undefined);
        this.highlight = thing ? this.highlightOf(thing) : place && dots([place], disc(COLORS.accent), 20);
        this.view.setLayer("selection", this.highlight);
        this.preview(this.destination);
    }

    private highlightOf(thing: Thing): Object3D {
        const tint = new MeshBasicMaterial({ color: COLORS.accent, transparent: true, opacity: 0.3, depthWrite: false, toneMapped: false });
        Object.assign(tint, { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 });
        this.shading.dressOverlay(tint);
        const copies = thing.meshes.map((mesh) => copyOf(mesh, tint, thing.matrix));
        return group(...copies, lines(edgesOf(ownBoxOf(thing), thing.matrix), COLORS.accent, 1.5));
    }
}
