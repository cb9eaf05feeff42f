#pragma once

#include <cpl_error.h>

#include <string>

namespace skewscope {

/// Registers only our formats, so that no file can lead GDAL on to a VRT, a server or a database.
void setUpGdal();

/// What this process may use: the machine's memory, or a container's or a ulimit's if less.
double usableMemoryBytes();

/// While it lives, keeps GDAL's first failure on this thread, and silences the rest.
class GdalFailures {
public:
    GdalFailures();

    /// Empty if there has been none.
    const std::string& first() const { return m_first; }

    void clear() { m_first.clear(); }

private:
    std::string m_first;
    CPLErrorHandlerPusher m_handler;
};

} // namespace skewscope
