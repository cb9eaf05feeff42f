#pragma once

#include <exception>
#include <format>
#include <new>
#include <stdexcept>
#include <utility>

namespace skewscope {

/// A failure that the user can act on. The message is one line, and names the file or setting.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(std::format_string<Args...> format, Args&&... args)
        : std::runtime_error(std::format(format, std::forward<Args>(args)...))
    {
    }
};

/// Unwinds work whose result is no longer wanted. Neither a success nor an Error.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// For the user, whatever went wrong.
inline const char* messageOf(const std::exception& error)
{
    const bool isMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return isMemory ? "there is not enough memory; use a sample of the inputs" : error.what();
}

} // namespace skewscope
