// The sky, the light that it gives, the sun with its shadows, and haze.
import { BackSide, type Box3, BoxGeometry, Color, DirectionalLight, Fog, Matrix4, Mesh, type Scene, ShaderMaterial, type Texture, Vector3 } from "three";
import { type Gradient, makeEnvironment } from "./environment";
import type { Viewport } from "./viewport";

export { NoWebGlError, Viewport } from "./viewport";

/** "day" is out of doors, "dusk" sets off what glows, and "studio" is a dark backdrop with neutral light. */
export type Mood = "day" | "dusk" | "studio";

/** The backdrop is what is seen; `glow` is what lights the level, so that a dark backdrop need not darken it. */
const MOODS: Record<Mood, { backdrop: Gradient; glow: Gradient; sun: number; strength: number }> = {
    day: { backdrop: [0x3f83d6, 0xcfe3f2, 0x7ba3c9], glow: [0xa9c6f0, 0xc9d3dc, 0x77736a], sun: 0xfff1dc, strength: 2.7 },
    dusk: { backdrop: [0x141a3a, 0x33305c, 0x0c0e1f], glow: [0xa4b0e0, 0xb0a2bd, 0x5a5678], sun: 0xffe6cc, strength: 2.4 },
    studio: { backdrop: [0x232b38, 0x394454, 0x1a1f28], glow: [0xc8d5ea, 0xc4c6cc, 0x7d7670], sun: 0xfff3e2, strength: 2.6 },
};

const TO_SUN = new Vector3(-0.45, 0.74, 0.5).normalize();
const TO_LIGHT_SPACE = new Matrix4().lookAt(TO_SUN, new Vector3(), new Vector3(0, 1, 0)).invert();

/** A box round the camera, drawn at the far plane, so that it suits a level of any size. */
function makeSky([zenith, horizon, nadir]: Gradient): Mesh<BoxGeometry, ShaderMaterial> {
    const material = new ShaderMaterial({
        uniforms: { zenith: { value: new Color(zenith) }, horizon: { value: new Color(horizon) }, nadir: { value: new Color(nadir) } },
        vertexShader: `
            varying vec3 direction;
            void main() {
                direction = position;
                gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
                gl_Position.z *= 0.999999;
            }`,
        fragmentShader: `
            uniform vec3 zenith, horizon, nadir;
            varying vec3 direction;
            void main() {
                float rise = normalize(direction).y;
                float away = 1.0 - abs(rise);
                gl_FragColor = vec4(mix(rise > 0.0 ? zenith : nadir, horizon, away * away * (rise > 0.0 ? away : 1.0)), 1.0);
                #include <colorspace_fragment>
            }`,
        side: BackSide,
        depthTest: false,
        depthWrite: false,
        toneMapped: false,
    });
    const sky = new Mesh(new BoxGeometry(2, 2, 2), material);
    sky.frustumCulled = false;
    sky.renderOrder = -1000;
    sky.raycast = () => {};
    return sky;
}

export class Lighting {
    readonly sun = new DirectionalLight();
    private readonly sky: Mesh<BoxGeometry, ShaderMaterial>;
    private readonly environment: Texture;
    private readonly horizon: number;

    constructor(
        private readonly scene: Scene,
        viewport: Viewport,
        mood: Mood = "day",
    ) {
        const { backdrop, glow, sun, strength } = MOODS[mood];
        this.horizon = backdrop[1];
        this.sky = makeSky(backdrop);
        this.environment = scene.environment = makeEnvironment(glow);
        scene.environmentIntensity = 0.8;
        this.sun.color.set(sun);
        this.sun.intensity = strength;
        this.sun.position.copy(TO_SUN);
        this.sun.shadow.mapSize.setScalar(Math.min(viewport.isSoftware ? 2048 : 4096, viewport.renderer.capabilities.maxTextureSize));
        this.sun.shadow.radius = 1.5;
        this.sun.shadow.autoUpdate = false;
        scene.add(this.sky, this.sun, this.sun.target);
    }

    /**
     * Has shadows fall within `box`, from whatever is in it or in `casters`. They are drawn once, with the next frame,
     * so call it again when something has moved. Until it is first called there are none.
     */
    fitShadows(box: Box3, casters: Box3 = box): void {
        if (box.isEmpty()) return;
        const { shadow } = this.sun;
        const seen = box.clone().applyMatrix4(TO_LIGHT_SPACE);
        const top = Math.max(seen.max.z, casters.clone().applyMatrix4(TO_LIGHT_SPACE).max.z);
        const width = Math.max(seen.max.x - seen.min.x, seen.max.y - seen.min.y, 1e-3) * 1.02;
        const texel = width / shadow.mapSize.x;
        // Whole texels keep the edges of shadows still while the box follows a player.
        const middle = seen.getCenter(new Vector3()).divideScalar(texel).round().multiplyScalar(texel);
        this.sun.position.set(middle.x, middle.y, top + 8 * texel).applyMatrix4(TO_LIGHT_SPACE.clone().invert());
        this.sun.target.position.copy(this.sun.position).addScaledVector(TO_SUN, -width);
        const far = top - seen.min.z + 16 * texel;
        Object.assign(shadow.camera, { left: -width / 2, right: width / 2, top: width / 2, bottom: -width / 2, near: 0, far });
        shadow.camera.updateProjectionMatrix();
        shadow.normalBias = 2 * texel;
        shadow.bias = -texel / far;
        this.sun.castShadow = shadow.needsUpdate = true;
    }

    /** Things fade into the horizon between these distances from the camera, in metres. */
    setFog(near: number, far: number): void {
        if (this.scene.fog instanceof Fog) Object.assign(this.scene.fog, { near, far });
        else this.scene.fog = new Fog(this.horizon, near, far);
    }

    dispose(): void {
        this.scene.remove(this.sky, this.sun, this.sun.target);
        this.scene.environment = this.scene.fog = null;
        for (const held of [this.sky.geometry, this.sky.material, this.environment, this.sun]) held.dispose();
    }
}
