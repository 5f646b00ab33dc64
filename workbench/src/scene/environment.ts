// The light of a sky that changes only with height, in the form that three.js's materials read.
import { Color, CubeTexture, DataTexture, DataUtils, HalfFloatType, LinearMipmapLinearFilter } from "three";

export type Gradient = [zenith: number, horizon: number, nadir: number];

const SIZE = 16;
/** The share of a matt surface's light that comes from the zenith if it faces up, and if it faces sideways. */
const [UPWARD_SHARE, SIDEWAYS_SHARE] = [0.8, 0.305];

/** The sine of the elevation at (u, v), from -1 to 1, on the faces +X, -X, +Y, -Y, +Z and -Z. */
function riseAt(face: number, u: number, v: number): number {
    return (face === 2 ? 1 : face === 3 ? -1 : -v) / Math.hypot(1, u, v);
}

/** `shareOf` gives the zenith's share of the light at a rise. The nadir's is its mirror image, and the horizon has the rest. */
function cubeOf(gradient: Gradient, size: number, shareOf: (rise: number) => number): CubeTexture {
    const [zenith, horizon, nadir] = gradient.map((color) => new Color(color).toArray());
    const faces = [0, 1, 2, 3, 4, 5].map((face) => {
        const texels = new Uint16Array(4 * size * size);
        for (let index = 0; index < size * size; index++) {
            const [u, v] = [index % size, Math.floor(index / size)].map((cell) => (2 * cell + 1) / size - 1);
            const [above, below] = [1, -1].map((side) => shareOf(side * riseAt(face, u, v)));
            const color = horizon.map((level, channel) => level * (1 - above - below) + zenith[channel] * above + nadir[channel] * below);
            texels.set([...color, 1].map(DataUtils.toHalfFloat), 4 * index);
        }
        return new DataTexture(texels, size, size);
    });
    return new CubeTexture(faces);
}

/** It is filtered here. three.js would first enlarge it, and take seconds over it without a graphics card. */
export function makeEnvironment(gradient: Gradient): CubeTexture {
    const mirrored = (rise: number) => Math.sqrt(Math.max(rise, 0));
    const matt = (rise: number) => SIDEWAYS_SHARE + (UPWARD_SHARE / 2) * rise + (UPWARD_SHARE / 2 - SIDEWAYS_SHARE) * rise * rise;
    return Object.assign(cubeOf(gradient, SIZE, mirrored), {
        mipmaps: [SIZE / 2, SIZE / 4].map((size) => Object.defineProperty(cubeOf(gradient, size, matt), "width", { value: size })),
        type: HalfFloatType,
        minFilter: LinearMipmapLinearFilter,
        generateMipmaps: false,
        isPMREMTexture: true,
        needsUpdate: true,
    });
}
