#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace skewscope {

/// The words for an enum's values, in their order: one spelling for flags, files and the window.
/// Specialised beside each enum.
template <typename Enum>
std::vector<std::string> wordsFor() = delete;

template <typename Enum>
std::string wordFor(Enum value)
{
    return wordsFor<Enum>().at(std::to_underlying(value));
}

/// Ignores case. Throws an Error that lists the words.
template <typename Enum>
Enum parseWord(std::string_view word)
{
    const std::vector<std::string> words = wordsFor<Enum>();
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == lowerCase(word)) {
            return static_cast<Enum>(i);
        }
    }
    throw Error("{} is not one of {}", quote(word), joinWords(words));
}

} // namespace skewscope
