// The bytes of a .map file, as Citadel's docs/internals/file-format.md lays them out.
#pragma once

#include "CitadelAssembly.h"

namespace CitadelMap {

// Solid must have a triangle.
std::string Encode(const Scene& Source, const Assembly& Solid);

}  // namespace CitadelMap
