#pragma once

#include "core/base/error.h"

#include <atomic>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>

namespace skewscope {

/// The link between long work and whoever waits for it. The default reports nothing and never
/// stops. Work calls check(), or Step::advance(), every few milliseconds from any thread.
class Progress {
public:
    /// Gets a step's title and its share done, or -1 while that is unknown. Must be thread-safe.
    using Listener = std::function<void(const std::string& step, double share)>;

    Progress() = default;
    explicit Progress(std::stop_token stop, Listener listener = {});

    bool cancelled() const { return m_stop.stop_requested(); }

    /// Throws Cancelled once a stop has been requested.
    void check() const
    {
        if (cancelled()) {
            throw Cancelled();
        }
    }

    /// Stops with this one but reports nothing: for the parts of a larger step.
    Progress silent() const { return Progress(m_stop); }

private:
    friend class Step;

    std::stop_token m_stop;
    Listener m_listener;
};

/// One titled stretch of work, of `total` units, or 0 if unknown. Reports at most once a per cent.
class Step {
public:
    Step(const Progress& progress, std::string title, std::uint64_t total = 0);

    /// Thread-safe. Throws Cancelled once a stop has been requested.
    void advance(std::uint64_t units);

private:
    const Progress& m_progress;
    std::string m_title;
    std::uint64_t m_total;
    std::atomic<std::uint64_t> m_done = 0;
};

} // namespace skewscope
