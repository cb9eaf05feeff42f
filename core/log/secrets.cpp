#include "core/log/secrets.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace skewscope {
namespace {

constexpr auto none = std::string_view::npos;

bool namesSecret(std::string_view key)
{
    constexpr std::array words{"secret",     "passw",         "passphrase", "pwd",       "token",
                               "credential", "key.",          "sas.",       "signature", "sig.",
                               "bearer",     "authorization", "pass."};
    const std::string name = lowerCase(key) + ".";
    return std::ranges::any_of(words, [&](const char* word) { return name.contains(word); })
           || name.contains("key_id");
}

/// A URL's login and query, and whatever follows a secret's name.
std::vector<std::string_view> secretsIn(std::string_view text)
{
    std::vector<std::string_view> secrets;
    for (std::size_t scheme = text.find("://"); scheme != none;) {
        const std::string_view rest = text.substr(scheme + 3);
        const std::size_t end = std::min(rest.find_first_of(" \t\"'"), rest.find("://"));
        const std::string_view url = rest.substr(0, end);
        if (const std::size_t at = url.rfind('@'); at != none && url.find(':') < at) {
            secrets.push_back(url.substr(url.find(':') + 1, at - url.find(':') - 1));
        } else if (at != none && at < url.find('/') && text.substr(0, scheme).ends_with("https")) {
            secrets.push_back(url.substr(0, at));
        }
        if (const std::size_t query = url.find('?'); query != none) {
            secrets.push_back(url.substr(query + 1));
        }
        scheme = text.find("://", scheme + 3);
    }

    // Oracle's URLs have "user/password@host".
    for (std::size_t thin = text.find(":thin:"); thin != none;
         thin = text.find(":thin:", thin + 1)) {
        const std::string_view login = text.substr(thin, text.find_first_of("@ ", thin) - thin);
        secrets.push_back(login.substr(std::min(login.find('/'), login.size() - 1) + 1));
    }

    constexpr std::string_view breaks = " \t\"',;&?=:(){}[]";
    std::string_view name;
    std::size_t nameEnd = 0;
    for (std::size_t first = text.find_first_not_of(breaks); first != none;) {
        std::size_t last = std::min(text.find_first_of(breaks, first), text.size());
        const std::string_view gap = text.substr(nameEnd, first - nameEnd);
        const bool isGiven = gap.find_first_of("=:\"'") != none || name.starts_with("--")
                             || name == "Bearer" || name == "Basic";
        const std::string_view word = text.substr(first, last - first);
        if (isGiven && (namesSecret(name) || name == "Basic") && word != "Bearer"
            && word != "Basic") {
            const bool isQuoted = gap.ends_with('"') || gap.ends_with('\'');
            last = std::min(isQuoted ? text.find(gap.back(), first)
                                     : text.find_first_of(" \t;", first),
                            text.size());
            secrets.push_back(text.substr(first, last - first));
            name = {};
        } else {
            name = word;
        }
        nameEnd = last;
        first = text.find_first_not_of(breaks, last);
    }
    return secrets;
}

} // namespace

void Secrets::learn(std::string_view key, std::string_view value)
{
    std::vector<std::string_view> secrets = secretsIn(value);
    if (namesSecret(key)) {
        secrets.push_back(value);
    }
    for (const std::string_view secret : secrets) {
        // Shorter ones are flags and counts, and would blot out ordinary words.
        if (secret.size() > 3 && secret != "true" && secret != "false"
            && !m_values.contains(secret)) {
            m_values.emplace(secret);
        }
    }
}

std::string Secrets::hide(std::string_view text) const
{
    if (text.empty()) {
        return "";
    }
    std::vector<bool> isHidden(text.size());
    const auto mark = [&](std::size_t first, std::size_t size) {
        std::fill_n(isHidden.begin() + static_cast<std::ptrdiff_t>(first), size, true);
    };
    for (const std::string_view secret : secretsIn(text)) {
        mark(static_cast<std::size_t>(secret.data() - text.data()), secret.size());
    }
    for (const std::string& value : m_values) {
        // Texts are cut at their first line break.
        const std::string_view line = std::string_view(value).substr(0, value.find('\n', 1));
        for (std::size_t at = text.find(line); at != none; at = text.find(line, at + 1)) {
            mark(at, line.size());
        }
    }
    constexpr std::size_t mostBytes = 300;
    std::string shown;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool startsLetter = (static_cast<unsigned char>(text[i]) & 0xc0U) != 0x80;
        if (shown.size() >= mostBytes && startsLetter) {
            return oneLine(shown + "…");
        }
        if (!isHidden[i]) {
            shown += text[i];
        } else if (i == 0 || !isHidden[i - 1]) {
            shown += "***";
        }
    }
    return oneLine(shown);
}

} // namespace skewscope
