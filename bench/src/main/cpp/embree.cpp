// Casts rays with Embree, one at a time. Usage: embree VERTICES_FILE INDICES_FILE
// Commands: "answers FILE KIND" and "time FILE KIND". The file holds an origin and a displacement for each ray.
// With KIND "first" an answer is the hit's fraction of the displacement, with "any" it is 0, and a miss is -1.
#include <embree3/rtcore.h>

#include <cstring>

#include "driver.h"

namespace {

template <typename T>
void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<T>& values) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, 3 * sizeof(T), values.size() / 3);
    std::memcpy(buffer, values.data(), values.size() * sizeof(T));
}

float cast(RTCScene scene, const float* ray, bool anyHit) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{};
    query.ray.org_x = ray[0];
    query.ray.org_y = ray[1];
    query.ray.org_z = ray[2];
    query.ray.dir_x = ray[3];
    query.ray.dir_y = ray[4];
    query.ray.dir_z = ray[5];
    query.ray.tfar = 1;
    query.ray.mask = ~0U;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    if (anyHit) {
        rtcOccluded1(scene, &context, &query.ray);
        return query.ray.tfar < 0 ? 0.0F : -1.0F;
    }
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1.0F : query.ray.tfar;
}

}  // namespace

int main(int argc, char** argv) {
    require(argc == 3, "usage: embree VERTICES_FILE INDICES_FILE");
    RTCDevice device = rtcNewDevice(nullptr);
    require(device != nullptr, "Embree does not run on this processor");
    RTCScene scene = rtcNewScene(device);
    // The fastest rays: the best tree, and the triangle test that is not watertight.
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, readArray<float>(argv[1]));
    fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, readArray<unsigned>(argv[2]));
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    std::string command;
    std::string file;
    std::string kind;
    while (std::cin >> command >> file >> kind) {
        const std::vector<float> rays = readArray<float>(file);
        const bool anyHit = kind == "any";
        reply(command, rays.size() / 6, [&](size_t i) { return cast(scene, &rays[6 * i], anyHit); });
    }
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
}
