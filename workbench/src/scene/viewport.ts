// A canvas that fills its host, and draws fewer pixels while frames are slow.
import { MathUtils, NeutralToneMapping, type PerspectiveCamera, type Scene, Vector2, WebGLRenderer } from "three";
import { Resolution } from "./resolution";

export class NoWebGlError extends Error {
    constructor() {
        super(
            "This browser gives the page no WebGL 2, which the 3D view needs. Turn on hardware acceleration in its " +
                "settings, or use another browser. The options and downloads work without it.",
        );
    }
}

/** Whether WebGL is drawn by the processor. It has to be known before the real context is made. */
function probeSoftware(): boolean {
    const context = document.createElement("canvas").getContext("webgl2");
    if (!context) throw new NoWebGlError();
    const names = context.getExtension("WEBGL_debug_renderer_info");
    const name = String(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
    context.getExtension("WEBGL_lose_context")?.loseContext();
    return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

let isSoftware: boolean | undefined;

/** The processor is too slow to smooth edges in every frame, so a still is drawn larger instead, up to this many pixels. */
const MOST_STILL_PIXELS = 2.5e6;

export class Viewport {
    readonly canvas = document.createElement("canvas");
    readonly renderer: WebGLRenderer;
    readonly isSoftware = (isSoftware ??= probeSoftware());
    /** Whether the last frame had all of its pixels. */
    isSharp = true;

    private readonly resolution = new Resolution();
    private readonly context: WebGL2RenderingContext;
    private readonly observer: ResizeObserver;
    private pending?: { fence: WebGLSync; began: number; isTimed: boolean };

    /** Throws NoWebGlError, whose message is for the user. `onStale` is called when the picture has to be drawn again. */
    constructor(
        private readonly host: HTMLElement,
        onStale: () => void = () => {},
    ) {
        const context = this.canvas.getContext("webgl2", { antialias: !this.isSoftware, powerPreference: "high-performance" });
        if (!context) throw new NoWebGlError();
        this.context = context;
        this.renderer = new WebGLRenderer({ canvas: this.canvas, context });
        this.renderer.toneMapping = NeutralToneMapping;
        this.renderer.shadowMap.enabled = true;
        Object.assign(this.canvas.style, { position: "absolute", inset: "0", width: "100%", height: "100%" });
        this.canvas.addEventListener("webglcontextrestored", onStale);
        host.prepend(this.canvas);
        this.observer = new ResizeObserver(onStale);
        this.observer.observe(host);
    }

    /** Whether the last frame is still being drawn. Asking once an animation frame is what times it. */
    get isDrawing(): boolean {
        if (!this.pending) return false;
        const { context, pending } = this;
        if (context.getSyncParameter(pending.fence, context.SYNC_STATUS) === context.UNSIGNALED) return true;
        if (pending.isTimed) this.resolution.record(performance.now() - pending.began);
        context.deleteSync(pending.fence);
        this.pending = undefined;
        return false;
    }

    /**
     * Sets the camera's aspect and draws. It skips the frame, and is false, if the host is hidden or if frames would
     * pile up. `isStill` asks for every pixel, however long that takes.
     */
    draw(scene: Scene, camera: PerspectiveCamera, isStill = false): boolean {
        const { clientWidth, clientHeight } = this.host;
        const isBehind = this.isDrawing;
        // A graphics card overlaps two frames, and would run at half its rate if each had to end first.
        if (isBehind && (this.isSoftware || performance.now() - (this.pending?.began ?? 0) > 50)) return false;
        if (!clientWidth || !clientHeight) return false;

        const native = Math.min(devicePixelRatio, 2);
        const finest = this.isSoftware ? MathUtils.clamp(Math.sqrt(MOST_STILL_PIXELS / (clientWidth * clientHeight)), native, 2) : native;
        const scale = isStill ? finest : native * this.resolution.scale;
        const size = new Vector2(clientWidth, clientHeight).multiplyScalar(scale).ceil();
        if (!size.equals(this.renderer.getSize(new Vector2()))) this.renderer.setSize(size.x, size.y, false);
        camera.aspect = clientWidth / clientHeight;
        camera.updateProjectionMatrix();
        const began = performance.now();
        this.renderer.render(scene, camera);
        this.isSharp = scale === finest;

        const fence = isBehind ? null : this.context.fenceSync(this.context.SYNC_GPU_COMMANDS_COMPLETE, 0);
        if (fence) this.pending = { fence, began, isTimed: !isStill };
        this.context.flush();
        return true;
    }

    dispose(): void {
        this.observer.disconnect();
        this.renderer.dispose();
        // A browser allows a page few contexts, and frees an unused one only when it collects garbage.
        this.renderer.forceContextLoss();
        this.canvas.remove();
    }
}
