#pragma once

#include "core/io/column.h"
#include "core/join/matcher.h"

#include <unordered_map>

namespace skewscope {

/// A row's values in some columns, as text.
using Key = std::vector<std::optional<std::string>>;

/// Numbers the distinct keys that it is shown, from 0. Its const members are thread-safe.
class KeyNumbers {
public:
    KeyNumbers() = default;
    KeyNumbers(KeyNumbers&&) = default; // a copy would point into the original
    KeyNumbers& operator=(KeyNumbers&&) = default;

    /// The number of each row of the columns, which are text. There is at least one.
    KeyIds add(const Arrays& texts);

    /// The same, but with noRow for a key that is new, or has a null.
    KeyIds find(const Arrays& texts) const;

    std::size_t size() const { return m_keys.size(); }
    Key key(std::uint32_t number) const;

private:
    std::unordered_map<std::string, std::uint32_t> m_numbers;
    std::vector<const std::string*> m_keys;
};

/// The equalities of a join. As in SQL, null equals nothing, and text is read as a number or a
/// time where the other column holds those. Thread-safe.
class Equalities {
public:
    /// None.
    Equalities() = default;

    /// Each side has one column, with its type, for each equality. `held` has the values of one.
    /// Throws Error for types that cannot be compared.
    Equalities(const Sides<Columns>& columns, const Arrays& held);

    /// For either side's values. Empty if there are no equalities.
    KeyIds idsOf(const Arrays& values) const;

private:
    enum class Compared : std::uint8_t { AsText, AsNumbers, AsTimes };

    static Compared comparisonOf(const Column& left, const Column& right);
    Arrays comparable(const Arrays& values) const;

    std::vector<Compared> m_compared;
    KeyNumbers m_numbers;
};

} // namespace skewscope
