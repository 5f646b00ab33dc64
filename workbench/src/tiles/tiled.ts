// Writes a map as Tiled's JSON, which is how the service checks tiles that are in no level yet.
import type { JsonObject, TileMap } from "../service/types";
import { boxOf, spotsIn, type Tile, tileAt } from "./grid";

/** A tile's number is its place here. */
const TYPES: Tile[] = ["open", "solid", "lava", "spikes"];

export function tiledOf(map: TileMap): JsonObject {
    const { columns: width, rows: height, movement, jump_height, jump_distance } = map;
    const rooms = [`${width}x${height}`, ...map.rooms.map((room) => `${room.id} ${room.x},${room.y},${room.width},${room.height}`)].join("; ");
    const properties = Object.entries({ movement, jump_height, jump_distance, rooms }).map(([name, value]) => ({ name, value }));
    const data = Array.from(spotsIn(map, boxOf(map)), ({ x, y }) => TYPES.indexOf(tileAt(map, x, y)));
    const objects = map.objects.map(({ id, ...thing }, index) => ({ ...thing, id: index + 1, properties: [{ name: "mapwright_id", value: id }] }));
    const tileSize = { tilewidth: 1, tileheight: 1 };
    return {
        type: "map",
        orientation: "orthogonal",
        width,
        height,
        ...tileSize,
        properties,
        tilesets: [{ firstgid: 1, name: "cavern", ...tileSize, tilecount: 3, tiles: TYPES.slice(1).map((type, id) => ({ id, type })) }],
        layers: [
            { name: "tiles", type: "tilelayer", width, height, data },
            { name: "objects", type: "objectgroup", objects },
        ],
    };
}
