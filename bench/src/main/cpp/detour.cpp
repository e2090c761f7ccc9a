// Runs path queries on C++ Detour. Usage: detour TILES_FILE TILE_WIDTH
// Commands: "answers FILE NODES" and "time FILE NODES". The file holds six floats a query; NODES is the pool's size.
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <cstring>

#include "driver.h"

namespace {

constexpr int MAX_PATH = 65535;
constexpr float NO_ROUTE = -1;
constexpr float OUT_OF_NODES = -2;

// recast4j leaves room for links with 64-bit references. This closes the gap if the library's are smaller.
void fitLinks(unsigned char* tile, const dtMeshHeader& header, size_t size) {
    constexpr size_t WRITTEN_LINK_SIZE = 16;
    const size_t links = sizeof header + 3 * sizeof(float) * static_cast<size_t>(header.vertCount) +
                         sizeof(dtPoly) * static_cast<size_t>(header.polyCount);
    const auto count = static_cast<size_t>(header.maxLinkCount);
    const size_t rest = links + WRITTEN_LINK_SIZE * count;
    std::memmove(tile + links + sizeof(dtLink) * count, tile + rest, size - rest);
}

// The file is a run of tiles, each behind its size. Detour works on them in place.
void addTiles(dtNavMesh& mesh, std::vector<unsigned char>& file, float tileWidth) {
    dtNavMeshParams params{};
    params.tileWidth = tileWidth;
    params.tileHeight = tileWidth;
    std::vector<std::pair<unsigned char*, int>> tiles;
    for (size_t at = 0; at < file.size();) {
        int size = 0;
        dtMeshHeader header{};
        std::memcpy(&size, &file[at], sizeof size);
        std::memcpy(&header, &file[at + sizeof size], sizeof header);
        fitLinks(&file[at + sizeof size], header, static_cast<size_t>(size));
        tiles.emplace_back(&file[at + sizeof size], size);
        params.maxPolys = std::max(params.maxPolys, header.polyCount);
        at += sizeof size + static_cast<size_t>(size);
    }
    params.maxTiles = static_cast<int>(tiles.size()) + 1;
    require(dtStatusSucceed(mesh.init(&params)), "the mesh has too many tiles and polygons for 32-bit references");
    for (const auto& [data, size] : tiles) {
        require(dtStatusSucceed(mesh.addTile(data, size, 0, 0, nullptr)), "Detour refused a tile");
    }
}

class Paths {
public:
    Paths(const dtNavMesh& mesh, int nodes) : corridor(MAX_PATH), corners(3 * MAX_PATH) {
        require(dtStatusSucceed(query.init(&mesh, nodes)), "Detour refused the size of its node pool");
    }

    // Snaps both ends, searches and straightens. Returns the number of corners, or why there are none.
    float find(const float* start, const float* goal) {
        // Every end is on the mesh, so a small box is enough, and fastest.
        const float box[3] = {0.25F, 1, 0.25F};
        dtPolyRef first = 0;
        dtPolyRef last = 0;
        float from[3];
        float to[3];
        query.findNearestPoly(start, box, &filter, &first, from);
        query.findNearestPoly(goal, box, &filter, &last, to);
        require(first != 0 && last != 0, "an end is not on Detour's mesh");
        int polygons = 0;
        const dtStatus status = query.findPath(first, last, from, to, &filter, corridor.data(), &polygons, MAX_PATH);
        if (dtStatusDetail(status, DT_OUT_OF_NODES)) {
            return OUT_OF_NODES;
        }
        if (dtStatusDetail(status, DT_PARTIAL_RESULT)) {
            return NO_ROUTE;
        }
        int count = 0;
        query.findStraightPath(from, to, corridor.data(), polygons, corners.data(), nullptr, nullptr, &count, MAX_PATH);
        return static_cast<float>(count);
    }

    float lengthInPlan(size_t count) const {
        float length = 0;
        for (size_t i = 1; i < count; i++) {
            length += dtVdist2D(&corners[3 * i - 3], &corners[3 * i]);
        }
        return length;
    }

private:
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
    std::vector<float> corners;
};

}  // namespace

int main(int argc, char** argv) {
    require(argc == 3, "usage: detour TILES_FILE TILE_WIDTH");
    std::vector<unsigned char> tiles = readArray<unsigned char>(argv[1]);
    dtNavMesh mesh;
    addTiles(mesh, tiles, std::stof(argv[2]));
    std::string command;
    std::string file;
    int nodes = 0;
    while (std::cin >> command >> file >> nodes) {
        const std::vector<float> ends = readArray<float>(file);
        const bool measureLength = command == "answers";
        Paths paths(mesh, nodes);
        reply(command, ends.size() / 6, [&](size_t i) {
            const float count = paths.find(&ends[6 * i], &ends[6 * i + 3]);
            return measureLength && count > 0 ? paths.lengthInPlan(static_cast<size_t>(count)) : count;
        });
    }
}
