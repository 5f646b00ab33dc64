// The lit scene and its camera, drawn only when something has changed.
import { Box3, type Object3D, Scene, Vector3 } from "three";
import { Lighting, type Mood } from "../scene/lighting";
import { disposeObjects } from "../scene/load";
import { Viewport } from "../scene/viewport";
import type { Generator } from "../service/types";
import { baseOf } from "./base";
import { Camera } from "./camera";
import type { Level } from "./level";

/** After this long without a change, a picture that was drawn coarsely is drawn in full. */
const SETTLE_MS = 250;

/** Shadows are drawn this far round the camera's target, for each metre that the camera is from it. */
const SHADOW_REACH = 1.5;

const MOODS: Partial<Record<Generator, Mood>> = { terrain: "day", city: "day", formation: "dusk" };

export class View {
    readonly canvas: HTMLCanvasElement;
    readonly camera: Camera;
    level?: Level;

    private readonly scene = new Scene();
    private readonly viewport: Viewport;
    private readonly lighting: Lighting;
    private readonly layers = new Map<string, Object3D>();
    /** Freed only after the next frame, so that what takes their place finds their shaders still compiled. */
    private retired: Object3D[] = [];
    private shadowed = new Box3();
    private frame = 0;
    private settling = 0;

    /** Throws NoWebGlError. `beforeDraw` may change the scene. */
    constructor(
        host: HTMLElement,
        generator: Generator,
        private readonly beforeDraw: () => void,
    ) {
        this.viewport = new Viewport(host, () => this.resize());
        this.canvas = this.viewport.canvas;
        this.camera = new Camera(this.canvas, () => this.redraw());
        this.lighting = new Lighting(this.scene, this.viewport, MOODS[generator] ?? "studio");
        this.canvas.addEventListener("webglcontextrestored", () => this.relight());
    }

    show(level: Level): void {
        this.level = level;
        this.setLayer("level", level.root);
        this.setLayer("base", baseOf(level));
        this.camera.follow(level);
        this.relight();
    }

    /** Replaces what is drawn under that name. The view frees it. */
    setLayer(name: string, content?: Object3D): void {
        const old = this.layers.get(name);
        if (!old && !content) return;
        if (old) this.retired.push(old.removeFromParent());
        this.layers.delete(name);
        if (content) {
            this.layers.set(name, content);
            this.scene.add(content);
        }
        this.redraw();
    }

    /** Draws the shadows again too. */
    relight(): void {
        this.shadowed.makeEmpty();
        this.redraw();
    }

    redraw(isStill = false): void {
        this.canvas.ariaBusy = "true";
        clearTimeout(this.settling);
        this.frame ||= requestAnimationFrame(() => this.draw(isStill));
    }

    dispose(): void {
        cancelAnimationFrame(this.frame);
        clearTimeout(this.settling);
        [...this.retired, ...this.layers.values()].forEach(disposeObjects);
        this.camera.dispose();
        this.lighting.dispose();
        this.viewport.dispose();
    }

    private resize(): void {
        if (this.level && this.canvas.clientWidth && this.canvas.clientHeight) this.camera.refit(this.level);
        this.redraw();
    }

    /** Spread over a whole town, the sun's map would be too coarse for anything seen from close by. */
    private shadowBoxOf(level: Level): Box3 {
        // A shape's shadow falls on the floor beside it.
        if (level.facts.generator === "shape") return level.bounds.clone().expandByScalar(level.size / 2);
        const near = new Box3().setFromCenterAndSize(this.camera.target, new Vector3().setScalar(2 * SHADOW_REACH * this.camera.distance));
        return near.intersectsBox(level.bounds) ? near.intersect(level.bounds) : level.bounds.clone();
    }

    private draw(isStill: boolean): void {
        this.frame = 0;
        // A hidden view is told when it has a size again.
        if (!this.level || !this.canvas.clientWidth || !this.canvas.clientHeight) return;
        this.beforeDraw();
        if (isStill || this.shadowed.isEmpty()) this.fitShadows(this.level);
        if (!this.viewport.draw(this.scene, this.camera.eye, isStill)) return this.redraw(isStill);
        this.retired.splice(0).forEach(disposeObjects);
        this.awaitFrame();
    }

    private fitShadows(level: Level): void {
        const box = this.shadowBoxOf(level);
        if (!box.equals(this.shadowed)) this.lighting.fitShadows((this.shadowed = box), level.bounds);
    }

    /** The viewport times a frame by being asked whether it has ended. */
    private awaitFrame(): void {
        const isFinal = this.viewport.isSharp && (!this.level || this.shadowBoxOf(this.level).equals(this.shadowed));
        if (this.viewport.isDrawing) this.settling = setTimeout(() => this.awaitFrame(), 8);
        else if (!isFinal) this.settling = setTimeout(() => this.redraw(true), SETTLE_MS);
        else this.canvas.ariaBusy = "false";
    }
}
