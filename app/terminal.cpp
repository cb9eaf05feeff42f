#include "app/terminal.h"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <iostream>

namespace skewscope {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): all that a handler can reach
std::atomic<int> caughtSignal = 0;

extern "C" void catchSignal(int signal)
{
    caughtSignal = signal;
    std::ignore = std::signal(SIGINT, SIG_DFL); // a second Ctrl-C does not wait
}

} // namespace

Terminal::Terminal()
    : m_watcher([this](const std::stop_token& done) { watch(done); })
{
    std::ignore = std::signal(SIGINT, catchSignal);
    std::ignore = std::signal(SIGTERM, catchSignal);
    if (std::signal(SIGHUP, catchSignal) == SIG_IGN) {
        std::ignore = std::signal(SIGHUP, SIG_IGN); // as nohup asked
    }
    std::ignore = std::signal(SIGXFSZ, SIG_IGN); // so that a write past a quota is an error
}

Terminal::~Terminal()
{
    std::ignore = std::signal(SIGINT, SIG_DFL);
    std::ignore = std::signal(SIGTERM, SIG_DFL);
}

Progress Terminal::progress()
{
    return Progress(m_stop.get_token(), [this](const std::string& step, double share) {
        const std::scoped_lock lock(m_mutex);
        m_status = share < 0 ? step : std::format("{}: {:.0f}%", step, 100 * share);
    });
}

int Terminal::signalStatus()
{
    return 128 + caughtSignal;
}

void Terminal::watch(const std::stop_token& done)
{
    using namespace std::chrono_literals;
    constexpr std::string_view eraseLine = "\r\x1b[K";
    const bool isTerminal = isatty(STDERR_FILENO) != 0;
    const auto showFrom = std::chrono::steady_clock::now() + 300ms;
    std::string shown;
    std::condition_variable_any tick;
    std::unique_lock lock(m_mutex);
    while (!tick.wait_for(lock, done, 20ms, [&] { return done.stop_requested(); })) {
        if (caughtSignal != 0) {
            m_stop.request_stop();
        }
        if (isTerminal && shown != m_status && std::chrono::steady_clock::now() > showFrom) {
            shown = m_status;
            std::cerr << eraseLine << shown;
        }
    }
    if (!shown.empty()) {
        std::cerr << eraseLine;
    }
}

} // namespace skewscope
