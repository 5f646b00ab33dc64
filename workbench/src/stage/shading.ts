// What the stage adds to the level's own materials: the height rainbow, the cutaway, and the region and the brush,
// which thus lie on whatever is under them.
import { type Box3, Color, type Intersection, type Material, MeshDepthMaterial, Vector2, Vector3, Vector4 } from "three";
import { type Level, positionOf } from "./level";
import { liftAt } from "./roofs";

export const RAINBOW = ["#5b3fc4", "#2f7fe8", "#22c5c0", "#6fd44a", "#f7d038", "#f5822a", "#e0353b"];

/** A lift that no vertex has. */
const UNCUT = 2;

const VERTEX = `
    mat4 toWorld = modelMatrix;
    #ifdef USE_INSTANCING
        toWorld *= instanceMatrix;
    #endif
    stagePlace = vec4((toWorld * vec4(transformed, 1.0)).xyz, lift);
    if (dot(toWorld[3].xz - nearSide.xy, nearSide.zw) > 0.0) stagePlace.w = ${UNCUT + 1}.0;`;

const DECLARATIONS = `
    varying vec4 stagePlace;
    uniform float rainbowShare, cutAt;
    uniform vec2 heights;
    uniform vec3 rainbow[${RAINBOW.length}], regionLow, regionHigh, brush;
    uniform vec4 nearSide;`;

const COLOR = `
    if (rainbowShare > 0.0) {
        float band = (stagePlace.y - heights.x) / (heights.y - heights.x) * ${RAINBOW.length - 1}.0;
        diffuseColor.rgb = rainbow[0];
        for (int i = 1; i < ${RAINBOW.length}; i++) diffuseColor.rgb = mix(diffuseColor.rgb, rainbow[i], clamp(band - float(i - 1), 0.0, 1.0));
    }`;

// A depth is how many pixels a fragment is inside its shape.
const MARKS = `
    vec3 inside = min(stagePlace.xyz - regionLow, regionHigh - stagePlace.xyz) / max(fwidth(stagePlace.xyz), 1e-6);
    float fromBrush = distance(stagePlace.xz, brush.xy);
    float depth = max(min(inside.x, min(inside.y, inside.z)), (brush.z - fromBrush) / max(fwidth(fromBrush), 1e-6));
    if (depth > 0.0) gl_FragColor.rgb = mix(gl_FragColor.rgb, vec3(1.0, 0.7, 0.28), depth < 2.5 ? 1.0 : 0.24);`;

function withAfter(source: string, chunk: string, code: string): string {
    return source.replace(`#include <${chunk}>`, `$&\n${code}`);
}

export class Shading {
    private readonly uniforms = {
        rainbowShare: { value: 0 },
        rainbow: { value: RAINBOW.map((color) => new Color(color).multiplyScalar(0.8)) },
        heights: { value: new Vector2(0, 1) },
        cutAt: { value: UNCUT },
        /** The x and z of a point and of a direction. Things that stand beyond that plane are left out. */
        nearSide: { value: new Vector4(0, 0, 0, 0) },
        regionLow: { value: new Vector3() },
        regionHigh: { value: new Vector3() },
        /** Its x, z and radius. */
        brush: { value: new Vector3() },
    };
    private readonly shadows = new MeshDepthMaterial();
    private nearHalf?: Box3;

    constructor() {
        // Shadows are not drawn again as the camera moves, so they must not depend on it.
        this.patch(this.shadows, { nearSide: { value: new Vector4(0, 0, 0, 0) } });
    }

    dress(level: Level): void {
        for (const mesh of level.meshes) {
            mesh.customDepthMaterial = this.shadows;
            this.patch(mesh.material as Material);
        }
    }

    /** Has a material that is drawn over the level cut away as the level is. */
    dressOverlay(material: Material): void {
        this.patch(material, { rainbowShare: { value: 0 } });
    }

    showHeights(range?: [low: number, high: number]): void {
        this.uniforms.rainbowShare.value = range ? 1 : 0;
        if (range) this.uniforms.heights.value.set(range[0], Math.max(range[1], range[0] + 1e-3));
    }

    /** Keeps this share of each module's height. */
    cutRoofs(share = 1): void {
        this.uniforms.cutAt.value = share < 1 ? share : UNCUT;
    }

    /** Leaves out the things in that half of the box which is nearer to the camera. */
    cutNearHalf(box?: Box3): void {
        this.nearHalf = box;
    }

    seeFrom(camera: Vector3): void {
        const side = this.uniforms.nearSide.value.set(0, 0, 0, 0);
        if (!this.nearHalf) return;
        const middle = this.nearHalf.getCenter(new Vector3());
        const toward = camera.clone().sub(middle).setY(0).normalize();
        // What stands on the axis is kept, and does not flicker.
        middle.addScaledVector(toward, (this.nearHalf.max.x - this.nearHalf.min.x) / 50);
        side.set(middle.x, middle.z, toward.x, toward.z);
    }

    showRegion(box?: Box3): void {
        this.uniforms.regionLow.value.copy(box?.min ?? new Vector3());
        this.uniforms.regionHigh.value.copy(box?.max ?? new Vector3());
    }

    showBrush(centre?: Vector3, radius = 0): void {
        this.uniforms.brush.value.set(centre?.x ?? 0, centre?.z ?? 0, centre ? radius : 0);
    }

    /** Whether a ray has hit what is cut away. */
    hides(level: Level, hit: Intersection): boolean {
        const { x, z } = positionOf(level.ownerOf(hit));
        const side = this.uniforms.nearSide.value;
        return (x - side.x) * side.z + (z - side.y) * side.w > 0 || liftAt(hit) > this.uniforms.cutAt.value;
    }

    dispose(): void {
        this.shadows.dispose();
    }

    private patch(material: Material, fixed: object = {}): void {
        material.onBeforeCompile = (shader) => {
            Object.assign(shader.uniforms, this.uniforms, fixed);
            shader.vertexShader = `attribute float lift;${DECLARATIONS}\n${withAfter(shader.vertexShader, "project_vertex", VERTEX)}`;
            let fragment = withAfter(shader.fragmentShader, "clipping_planes_fragment", "if (stagePlace.w > cutAt) discard;");
            fragment = withAfter(fragment, "color_fragment", COLOR);
            fragment = withAfter(fragment, "emissivemap_fragment", "totalEmissiveRadiance *= 1.0 - rainbowShare;");
            shader.fragmentShader = `${DECLARATIONS}\n${withAfter(fragment, "dithering_fragment", MARKS)}`;
        };
    }
}
