#include "core/base/bulk_vector.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace skewscope {
namespace {

constexpr std::size_t hugePageBytes = std::size_t{2} << 20;

} // namespace

void* allocateBulk(std::size_t bytes)
{
    if (bytes < hugePageBytes) {
        return ::operator new(bytes);
    }
    void* memory = ::operator new(bytes, std::align_val_t{hugePageBytes});
#ifdef __linux__
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void freeBulk(void* memory, std::size_t bytes) noexcept
{
    if (bytes < hugePageBytes) {
        ::operator delete(memory);
    } else {
        ::operator delete(memory, std::align_val_t{hugePageBytes});
    }
}

} // namespace skewscope
