// What the service takes and gives. Its /v1/openapi.json is the reference.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type JsonObject = { [key: string]: Json };
export type Point = [number, number, number];
export type Generator = "modules" | "terrain" | "cavern" | "formation" | "shape" | "city";

/** One `mapwright edit`. */
export interface Step {
    edits: string[];
    seed?: number;
}

/** Names a level by what makes it: a recipe or a saved level, and then edits. */
export interface Source {
    recipe?: string;
    text?: string;
    level?: string;
    seed?: number | string;
    set?: JsonObject;
    steps?: Step[];
    channel?: string;
}

export interface Output {
    format: string;
    /** The stem of the files, where they name one another. */
    name?: string;
    view?: "top" | "iso";
    size?: number;
    overlay?: ("rooms" | "solution")[];
    instancing?: boolean;
    colliders?: boolean;
    engine?: string;
    zip?: boolean;
}

export interface Listing {
    folder: string;
    recipes: { path: string; generator: Generator; about: string }[];
    levels: { path: string; generator: Generator }[];
}

export interface TileBox {
    id: string;
    x: number;
    y: number;
    width: number;
    height: number;
}

export interface TileMap {
    columns: number;
    rows: number;
    tiles: string[];
    objects: (TileBox & { type: "start" | "goal" | "key" | "gate" | "collectible"; name: string })[];
    rooms: TileBox[];
    movement: "flip" | "jump";
    jump_height: number;
    jump_distance: number;
    solution: string;
}

export interface Ground {
    origin: Point;
    size: Point;
    sea_level: number;
    lattice: Point[];
    lattice_columns: number;
    lattice_rows: number;
}

export interface Roads {
    lanes: { type: "driving" | "sidewalk"; width: number; points: number[]; next: number[] }[];
    spawns: { position: Point; forward: Point }[];
}

/** All about a level but its meshes. */
export interface Facts {
    generator: Generator;
    seed: string;
    hash: string;
    code?: string;
    metrics: Record<string, number>;
    plan_ms: number;
    build_ms: number;
    warnings: string[];
    formats: string[];
    saved: { plan: JsonObject & { options: JsonObject } };
    failures?: { position: Point; cause: string; count: number }[];
    tile_map?: TileMap;
    ground?: Ground;
    roads?: Roads;
}

export interface Report {
    ok: boolean;
    faults: number;
    findings: { severity: "note" | "warning" | "fault"; rule: string; message: string; id?: string; position?: Point }[];
    solution?: string;
    trap_moves?: string;
    traps?: [number, number][];
    reach?: string[];
}

export interface Problem {
    code: string;
    message: string;
    file?: string;
    line?: number;
    column?: number;
}

/** A line of a search's reply. The last has `done`. */
export interface SearchState {
    evaluations: number;
    budget: number;
    failures: number;
    seconds: number;
    score?: number;
    settings?: string[];
    done?: true;
}

export interface Learnt {
    accuracy: number;
    baseline: number;
    beats_chance: boolean;
    cues: { name: string; weight: number; distance: boolean }[];
    etag: string;
}
