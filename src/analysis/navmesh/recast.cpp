#include "analysis/navmesh/recast.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <cmath>
#include <memory>
#include <new>

static_assert(sizeof(dtPolyRef) == sizeof(recast_polygon), "Detour must be built without DT_POLYREF64");
static_assert(RECAST_WALKABLE == RC_WALKABLE_AREA && RECAST_MOST_STEPS < RC_SPAN_MAX_HEIGHT, "as in Recast.h");

struct recast_mesh {
    dtNavMesh tiles;
    dtNavMeshQuery query;
    dtQueryFilter everything;
};

namespace {

/* What the polygons of the tile data are marked with. A gate's number is in the flags above these. */
enum { AREA_GROUND = 0, AREA_GATE = 1, FLAG_GROUND = 1, FLAG_GATE = 2, GATE_SHIFT = 2 };

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

struct tile_builder {
    const recast_tile_input &input;
    rcContext context{false};
    int height = rcMax(3, static_cast<int>(std::ceil(input.height / input.cell_height - 1e-3f)));
    int climb = static_cast<int>(std::floor(input.climb / input.cell_height + 1e-3f));
    owned<rcCompactHeightfield> floors{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
    owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
    int32_t gates[RC_WALKABLE_AREA] = {}; /* by area */
};

bool find_floors(tile_builder &tile) {
    const recast_tile_input &input = tile.input;
    int side = input.side + 2 * input.border;
    float margin = static_cast<float>(input.border) * input.cell, end = static_cast<float>(side) * input.cell;
    const float low[3] = {-margin, 0, -margin}, high[3] = {end - margin, input.top, end - margin};
    owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    if (!solid ||
        !rcCreateHeightfield(&tile.context, *solid, side, side, low, high, input.cell, input.cell_height) ||
        !rcRasterizeTriangles(&tile.context, input.triangles, input.areas, static_cast<int>(input.triangle_count),
                              *solid, tile.climb))
        return false;
    rcFilterLowHangingWalkableObstacles(&tile.context, tile.climb, *solid);
    rcFilterLedgeSpans(&tile.context, tile.height, tile.climb, *solid);
    rcFilterWalkableLowHeightSpans(&tile.context, tile.height, *solid);
    return rcBuildCompactHeightfield(&tile.context, tile.height, tile.climb, *solid, *tile.floors);
}

bool is_within(const recast_block &block, const float *point) {
    float offset[3];
    rcVsub(offset, point, block.origin);
    for (int k = 0; k < 3; k++) {
        float along = rcVdot(offset, block.axes[k]);
        if (along < block.low[k] || along > block.high[k]) return false;
    }
    return true;
}

void mark(rcCompactHeightfield &floors, const recast_block &block, int area) {
    float reach = 0;
    for (int k = 0; k < 3; k++)
        reach += rcMax(-block.low[k], block.high[k]) * std::sqrt(rcMax(1 - rcSqr(block.axes[k][1]), 0.0f));
    auto column = [&](int axis, float offset) {
        float at = (block.origin[axis] + offset - floors.bmin[axis]) / floors.cs;
        return static_cast<int>(rcClamp(at, 0.0f, static_cast<float>(floors.width - 1)));
    };
    for (int z = column(2, -reach), last_z = column(2, reach); z <= last_z; z++) {
        for (int x = column(0, -reach), last_x = column(0, reach); x <= last_x; x++) {
            rcCompactCell cell = floors.cells[x + z * floors.width];
            for (int i = cell.index; i < cell.index + cell.count; i++) {
                const float point[3] = {floors.bmin[0] + (static_cast<float>(x) + 0.5f) * floors.cs,
                                        static_cast<float>(floors.spans[i].y) * floors.ch,
                                        floors.bmin[2] + (static_cast<float>(z) + 0.5f) * floors.cs};
                if (floors.areas[i] != RC_NULL_AREA && is_within(block, point))
                    floors.areas[i] = static_cast<unsigned char>(area);
            }
        }
    }
}

bool leave_room(tile_builder &tile) {
    const recast_tile_input &input = tile.input;
    const recast_block *end = input.blocks + input.block_count;
    for (const recast_block *block = input.blocks; block != end; block++)
        if (block->gate < 0) mark(*tile.floors, *block, RC_NULL_AREA);
    if (!rcErodeWalkableArea(&tile.context, static_cast<int>(std::ceil(input.radius / input.cell - 1e-4f)),
                             *tile.floors))
        return false;
    int area = RC_NULL_AREA;
    for (const recast_block *block = input.blocks; block != end; block++) {
        if (block->gate < 0) continue;
        if (++area == RC_WALKABLE_AREA) return false;
        tile.gates[area] = block->gate;
        mark(*tile.floors, *block, area);
    }
    return true;
}

/* The most separate stretches of floor in any row. */
int count_stretches(const rcCompactHeightfield &floors) {
    int most = 0;
    for (int z = 0; z < floors.height; z++) {
        const rcCompactCell *row = floors.cells + z * floors.width;
        int count = 0;
        for (int x = 0; x < floors.width; x++) {
            for (int i = row[x].index; i < row[x].index + row[x].count; i++) {
                if (floors.areas[i] == RC_NULL_AREA) continue;
                int before = rcGetCon(floors.spans[i], 0);
                count += x == floors.borderSize || before == RC_NOT_CONNECTED ||
                         floors.areas[row[x - 1].index + before] != floors.areas[i];
            }
        }
        most = rcMax(most, count);
    }
    return most;
}

/* Monotone regions are the quickest, and never overlap themselves on a spiral. But Recast gives them room for only
 * as many stretches in a row as the row has cells. */
bool find_regions(tile_builder &tile) {
    enum { LEAST_AREA = 4, MERGED_AREA = 400 };
    rcCompactHeightfield &floors = *tile.floors;
    int border = floors.borderSize = tile.input.border;
    if (count_stretches(floors) + 1 < floors.width)
        return rcBuildRegionsMonotone(&tile.context, floors, border, LEAST_AREA, MERGED_AREA);
    return rcBuildDistanceField(&tile.context, floors) &&
           rcBuildRegions(&tile.context, floors, border, LEAST_AREA, MERGED_AREA);
}

bool find_polygons(tile_builder &tile) {
    const float outline_error = 1.1f; /* cells */
    owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    if (!outlines || !rcBuildContours(&tile.context, *tile.floors, outline_error, tile.input.side / 2, *outlines))
        return false;
    return outlines->nconts == 0 ||
           (rcBuildPolyMesh(&tile.context, *outlines, DT_VERTS_PER_POLYGON, *tile.polygons) &&
            rcBuildPolyMeshDetail(&tile.context, *tile.polygons, *tile.floors, 8 * tile.input.cell,
                                  tile.input.climb / 4, *tile.detail));
}

bool pack(tile_builder &tile, recast_tile &result) {
    const recast_tile_input &input = tile.input;
    rcPolyMesh &polygons = *tile.polygons;
    rcPolyMeshDetail &detail = *tile.detail;
    for (int i = 0; i < polygons.npolys; i++) {
        bool is_gate = polygons.areas[i] != RC_WALKABLE_AREA;
        int flags = is_gate ? FLAG_GATE | tile.gates[polygons.areas[i]] << GATE_SHIFT : FLAG_GROUND;
        polygons.flags[i] = static_cast<unsigned short>(flags);
        polygons.areas[i] = is_gate ? AREA_GATE : AREA_GROUND;
    }
    for (int i = 0; i < detail.nverts; i++) rcVadd(detail.verts + 3 * i, detail.verts + 3 * i, input.origin);
    dtNavMeshCreateParams data = {};
    data.verts = polygons.verts, data.vertCount = polygons.nverts;
    data.polys = polygons.polys, data.polyCount = polygons.npolys, data.nvp = polygons.nvp;
    data.polyFlags = polygons.flags, data.polyAreas = polygons.areas;
    data.detailMeshes = detail.meshes;
    data.detailVerts = detail.verts, data.detailVertsCount = detail.nverts;
    data.detailTris = detail.tris, data.detailTriCount = detail.ntris;
    data.tileX = input.x, data.tileY = input.z;
    float side = static_cast<float>(input.side) * input.cell;
    const float size[3] = {side, input.top, side};
    rcVcopy(data.bmin, input.origin);
    rcVadd(data.bmax, input.origin, size);
    data.walkableHeight = input.height, data.walkableRadius = input.radius, data.walkableClimb = input.climb;
    data.cs = input.cell, data.ch = input.cell_height;
    int bytes = 0;
    bool is_packed = dtCreateNavMeshData(&data, &result.data, &bytes);
    result.size = static_cast<size_t>(bytes);
    return is_packed;
}

} // namespace

bool recast_tile_build(const recast_tile_input *input, recast_tile *tile) {
    tile_builder builder{*input};
    *tile = {};
    return builder.floors && builder.polygons && builder.detail && find_floors(builder) && leave_room(builder) &&
           find_regions(builder) && find_polygons(builder) &&
           (builder.polygons->npolys == 0 || pack(builder, *tile));
}

void recast_tile_free(recast_tile *tile) {
    dtFree(tile->data);
    *tile = {};
}

recast_counts recast_tile_counts(const uint8_t *data) {
    const auto *header = reinterpret_cast<const dtMeshHeader *>(data);
    return {static_cast<size_t>(header->polyCount),
            static_cast<size_t>(header->vertCount + header->detailVertCount),
            static_cast<size_t>(header->detailTriCount)};
}

recast_mesh *recast_mesh_make(float tile_size, uint32_t most_tiles, uint32_t most_polygons) {
    const dtNavMeshParams layout = {
        {0, 0, 0}, tile_size, tile_size, static_cast<int>(most_tiles), static_cast<int>(most_polygons)};
    std::unique_ptr<recast_mesh> mesh(new (std::nothrow) recast_mesh);
    /* Only questions that need no search nodes are asked, which is what lets threads share the query. */
    bool is_made =
        mesh && dtStatusSucceed(mesh->tiles.init(&layout)) && dtStatusSucceed(mesh->query.init(&mesh->tiles, 4));
    return is_made ? mesh.release() : nullptr;
}

void recast_mesh_free(recast_mesh *mesh) {
    delete mesh;
}

void recast_mesh_add(recast_mesh *mesh, uint8_t *data, size_t size) {
    mesh->tiles.addTile(data, static_cast<int>(size), 0, 0, nullptr);
}

void recast_mesh_remove(recast_mesh *mesh, int32_t x, int32_t z) {
    mesh->tiles.removeTile(mesh->tiles.getTileRefAt(x, z, 0), nullptr, nullptr);
}

void recast_mesh_triangles(const recast_mesh *mesh, int32_t x, int32_t z, uint32_t first, float *positions,
                           uint32_t *indices) {
    const dtMeshTile &tile = *mesh->tiles.getTileAt(x, z, 0);
    int corner_count = tile.header->vertCount;
    for (int i = 0; i < 3 * corner_count; i++) *positions++ = tile.verts[i];
    for (int i = 0; i < 3 * tile.header->detailVertCount; i++) *positions++ = tile.detailVerts[i];
    for (int p = 0; p < tile.header->polyCount; p++) {
        const dtPoly &polygon = tile.polys[p];
        const dtPolyDetail &detail = tile.detailMeshes[p];
        for (int i = 0; i < 3 * detail.triCount; i++) {
            uint32_t vertex = tile.detailTris[(detail.triBase + i / 3) * 4 + i % 3];
            *indices++ =
                first + (vertex < polygon.vertCount ? polygon.verts[vertex]
                                                    : corner_count + detail.vertBase + vertex - polygon.vertCount);
        }
    }
}

recast_polygon recast_mesh_nearest(const recast_mesh *mesh, const float point[3], float reach, float nearest[3]) {
    const float extents[3] = {reach, reach, reach};
    dtPolyRef polygon = 0;
    mesh->query.findNearestPoly(point, extents, &mesh->everything, &polygon, nearest);
    return polygon;
}

int32_t recast_mesh_gate(const recast_mesh *mesh, recast_polygon polygon) {
    unsigned short flags = 0;
    mesh->tiles.getPolyFlags(polygon, &flags);
    return flags & FLAG_GATE ? flags >> GATE_SHIFT : -1;
}

bool recast_mesh_next_portal(const recast_mesh *mesh, recast_polygon polygon, uint32_t *cursor,
                             recast_portal *portal) {
    const dtMeshTile *tile;
    const dtPoly *own;
    mesh->tiles.getTileAndPolyByRefUnsafe(polygon, &tile, &own);
    unsigned index = *cursor == 0 ? own->firstLink : tile->links[*cursor - 1].next;
    if (index == DT_NULL_LINK) return false;
    *cursor = index + 1;
    const dtLink &link = tile->links[index];
    portal->to = link.ref;
    const float *from = tile->verts + 3 * own->verts[link.edge];
    const float *to = tile->verts + 3 * own->verts[(link.edge + 1) % own->vertCount];
    /* A link between tiles may take up only part of an edge. */
    bool is_whole = link.side == 0xff;
    dtVlerp(portal->ends[0], from, to, is_whole ? 0 : static_cast<float>(link.bmin) / 255);
    dtVlerp(portal->ends[1], from, to, is_whole ? 1 : static_cast<float>(link.bmax) / 255);
    return true;
}

size_t recast_mesh_straighten(const recast_mesh *mesh, const float from[3], const float to[3],
                              const recast_polygon *polygons, size_t count, float *points) {
    int found = 0, length = static_cast<int>(count);
    mesh->query.findStraightPath(from, to, polygons, length, points, nullptr, nullptr, &found, 2 * length + 2,
                                 DT_STRAIGHTPATH_ALL_CROSSINGS);
    return static_cast<size_t>(found);
}
