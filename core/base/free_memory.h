#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace skewscope {

/// Gives back what earlier work has freed and the allocator has kept. Call it before a stage that
/// takes much, so that the two do not add up.
inline void returnFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// For a program whose stages each run once. Each thread's heap would otherwise keep up to 64 MB,
/// which not even the function above gives back. Call it before any thread starts.
inline void keepLittleFreeMemory()
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20); // NOLINT(concurrency-mt-unsafe)
    mallopt(M_TRIM_THRESHOLD, 8 << 20); // NOLINT(concurrency-mt-unsafe)
#endif
}

} // namespace skewscope
