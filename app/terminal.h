#pragma once

#include "core/base/progress.h"

#include <mutex>
#include <thread>

namespace skewscope {

/// The command line's end of a Progress: Ctrl-C stops the work, and a terminal on standard error
/// shows one line of status, once the work has proved to be long. One at a time.
class Terminal {
public:
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    Progress progress();

    /// The status that a shell expects of a program ended by the signal that stopped the work.
    static int signalStatus();

private:
    void watch(const std::stop_token& done);

    std::stop_source m_stop;
    std::mutex m_mutex;
    std::string m_status;
    std::jthread m_watcher;
};

} // namespace skewscope
