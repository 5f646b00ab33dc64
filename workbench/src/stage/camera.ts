// A camera that orbits a target, by mouse, touch and keyboard.
import { Box3, MathUtils, MOUSE, PerspectiveCamera, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { bestPose, cornersOf, type Lens, type Pose, poseToSee } from "./framing";
import { boxOf, type Level } from "./level";

const FIELD_OF_VIEW = 38;
const MARGIN = 0.9;
const TURN = MathUtils.degToRad(7.5);
/** Shares of the distance to the target. */
const STRIDE = 0.04;
const ZOOM = 1.2;
/** Of a larger level, a sample of the pieces is framed. */
const MOST_FRAMED = 1000;

export const ARROWS: Record<string, [right: number, up: number] | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
};

function backFrom(heading: number, elevation: number): Vector3 {
    return new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(heading));
}

/** The points that have to be in the picture for the level to be seen. */
function outlineOf(level: Level): Vector3[] {
    const { generator } = level.facts;
    const { min, max } = level.bounds;
    // All of a fall would be a thin line.
    const depth = 3 * Math.max(max.x - min.x, max.z - min.z);
    if (generator === "formation") return cornersOf(new Box3(min.clone().setY(Math.max(min.y, max.y - depth)), max));
    const ground = level.ofKind("module", generator === "city" ? "road" : "terrain");
    const some = ground.filter((_, index) => index % Math.ceil(ground.length / MOST_FRAMED) === 0);
    return (some.length ? some.map(boxOf) : [level.bounds]).flatMap(cornersOf);
}

function sidesOf({ facts: { generator } }: Level): Vector3[] {
    if (generator === "formation") return [backFrom(-20, 64)];
    if (generator === "shape") return [backFrom(-62, 18)];
    return (generator === "modules" ? [0, 30, -30, 60, -60, 90, -90, -120, -150] : [18]).map((heading) => backFrom(heading, 38));
}

export class Camera {
    readonly eye = new PerspectiveCamera(FIELD_OF_VIEW);
    /** Whether the user has moved it since it last showed the whole level. */
    isMoved = false;

    private readonly controls: OrbitControls;
    private bounds = new Box3();

    constructor(
        private readonly canvas: HTMLCanvasElement,
        onMove: () => void,
    ) {
        this.controls = new OrbitControls(this.eye, canvas);
        this.controls.zoomToCursor = true;
        this.controls.mouseButtons.MIDDLE = MOUSE.ROTATE;
        this.controls.addEventListener("change", () => {
            this.isMoved = true;
            this.fitDepth();
            onMove();
        });
    }

    get target(): Vector3 {
        return this.controls.target;
    }

    get distance(): number {
        return this.eye.position.distanceTo(this.target);
    }

    /** Takes the measure of a new level, without moving. */
    follow(level: Level): void {
        this.bounds = level.bounds;
        this.controls.screenSpacePanning = ["formation", "shape"].includes(level.facts.generator);
        this.controls.minDistance = Math.min(level.size / 50, 1, this.distance);
        this.controls.maxDistance = Math.max(level.size * 8, this.distance);
        this.fitDepth();
    }

    showLevel(level: Level): void {
        this.stand(bestPose(outlineOf(level), sidesOf(level), this.lens()));
        this.isMoved = false;
    }

    /** Frames the level afresh from the same side, unless the user has moved the camera. */
    refit(level: Level): void {
        if (this.isMoved) return;
        this.stand(poseToSee(outlineOf(level), this.back, this.lens()));
        this.isMoved = false;
    }

    /** The same, but only if the level has left the picture or shrunk far into it, so that a small change can be watched. */
    keepInSight(level: Level): void {
        const places = outlineOf(level).map((point) => point.project(this.eye));
        const reach = places.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
        if (reach > 1.05 || reach < 0.5) this.refit(level);
    }

    showFromAbove(level: Level): void {
        this.stand(poseToSee(cornersOf(level.bounds), backFrom(0, 89.9), this.lens()));
    }

    /** Puts `centre` in the middle of the picture, with `radius` metres in view round it. */
    showPlace(centre: Vector3, radius: number): void {
        const { across, up } = this.lens();
        this.stand({ target: centre, position: this.back.setLength(radius / Math.min(across, up)).add(centre) });
    }

    /** The level direction that is to the right, and up or away, in the picture. */
    onGround(right: number, away: number): Vector3 {
        return new Vector3(right, 0, -away).applyAxisAngle(new Vector3(0, 1, 0), this.controls.getAzimuthalAngle());
    }

    /** Is true if the key was one of the camera's. */
    takeKey({ key, shiftKey }: KeyboardEvent): boolean {
        const arrow = ARROWS[key];
        if (arrow && shiftKey) this.pan(...arrow);
        else if (arrow) this.orbit(arrow[0] * TURN, -arrow[1] * TURN, 1);
        else if (key === "+" || key === "=") this.orbit(0, 0, 1 / ZOOM);
        else if (key === "-") this.orbit(0, 0, ZOOM);
        else if (key === "PageUp" || key === "PageDown") this.shift(new Vector3(0, key === "PageUp" ? 4 : -4, 0));
        else return false;
        return true;
    }

    dispose(): void {
        this.controls.dispose();
    }

    private get back(): Vector3 {
        return this.eye.position.clone().sub(this.target).normalize();
    }

    private lens(): Lens {
        const up = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) * MARGIN;
        return { up, across: up * (this.canvas.clientWidth / this.canvas.clientHeight || 1) };
    }

    private stand({ target, position }: Pose): void {
        this.target.copy(target);
        this.eye.position.copy(position);
        this.controls.update();
    }

    private orbit(sideways: number, down: number, zoom: number): void {
        const { radius, phi, theta } = new Spherical().setFromVector3(this.eye.position.clone().sub(this.target));
        const back = new Vector3().setFromSpherical(new Spherical(radius * zoom, phi + down, theta + sideways).makeSafe());
        this.stand({ target: this.target, position: back.add(this.target) });
    }

    private pan(right: number, up: number): void {
        this.shift(this.controls.screenSpacePanning ? new Vector3(right, up, 0).applyQuaternion(this.eye.quaternion) : this.onGround(right, up));
    }

    private shift(strides: Vector3): void {
        const by = strides.multiplyScalar(this.distance * STRIDE);
        this.stand({ target: this.target.clone().add(by), position: by.add(this.eye.position) });
    }

    private fitDepth(): void {
        this.eye.near = Math.max(this.distance / 60, 1e-4);
        this.eye.far = 2 * Math.max(this.distance, ...cornersOf(this.bounds).map((corner) => corner.distanceTo(this.eye.position)));
        this.eye.updateProjectionMatrix();
        this.eye.updateMatrixWorld();
    }
}
