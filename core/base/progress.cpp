#include "core/base/progress.h"

#include <algorithm>

namespace skewscope {

Progress::Progress(std::stop_token stop, Listener listener)
    : m_stop(std::move(stop))
    , m_listener(std::move(listener))
{
}

Step::Step(const Progress& progress, std::string title, std::uint64_t total)
    : m_progress(progress)
    , m_title(std::move(title))
    , m_total(total)
{
    m_progress.check();
    if (m_progress.m_listener) {
        m_progress.m_listener(m_title, -1);
    }
}

void Step::advance(std::uint64_t units)
{
    m_progress.check();
    if (m_total == 0 || !m_progress.m_listener) {
        return;
    }
    const std::uint64_t before = m_done.fetch_add(units);
    const std::uint64_t percent = std::min<std::uint64_t>((before + units) * 100 / m_total, 100);
    if (percent > before * 100 / m_total) {
        m_progress.m_listener(m_title, static_cast<double>(percent) / 100);
    }
}

} // namespace skewscope
