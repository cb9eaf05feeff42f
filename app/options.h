#pragma once

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/io/input.h"

#include <CLI/CLI.hpp>

namespace skewscope {

// How an option's text becomes a value. CLI11 is slow to compile, so include this sparingly.

/// Gives `parse()`, whose Error is the user's mistake in that option.
template <typename Parse>
auto asUsage(const std::string& option, const Parse& parse)
{
    try {
        return parse();
    } catch (const Error& error) {
        throw CLI::ValidationError(option, error.what());
    }
}

/// An option whose text `parse` turns into a value.
template <typename Parse, typename Use>
CLI::Option* addParsed(CLI::App& app, const std::string& name, const std::string& help, Parse parse,
                       Use use)
{
    return app.add_option_function<std::string>(
        name, [=](const std::string& text) { use(asUsage(name, [&] { return parse(text); })); },
        help);
}

inline auto wholeNumber(std::uint64_t least, std::uint64_t most)
{
    return [=](const std::string& text) { return parseWholeNumber(text, least, most); };
}

inline auto countUpTo(std::uint32_t most, std::uint32_t least = 1)
{
    return [=](const std::string& text) {
        return static_cast<std::uint32_t>(wholeNumber(least, most)(text));
    };
}

template <typename Enum>
std::string choices()
{
    return joinWords(wordsFor<Enum>(), "|");
}

} // namespace skewscope
