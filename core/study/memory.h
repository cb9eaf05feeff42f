#pragma once

#include "core/io/source.h"

#include <atomic>

namespace skewscope {

/// About what holding a row takes, with all that is built on it.
struct RowCost {
    double pointBytes = 0;
    double shapeBytes = 0;
    double vertexBytes = 0; ///< of what is neither a point nor a rectangle

    RowCost operator+(const RowCost& cost) const
    {
        return {pointBytes + cost.pointBytes, shapeBytes + cost.shapeBytes,
                vertexBytes + cost.vertexBytes};
    }
};

// Measured as peak resident size.
constexpr RowCost costToLoad{17, 50, 16};
constexpr RowCost costToIndex{110, 130, 20};
constexpr RowCost costToWeigh{26, 160, 0};

/// Refuses to hold more rows than there is memory for, with an Error that offers a sample.
class MemoryBudget {
public:
    struct Need {
        const Source* source;
        const Batch* firstBatch; ///< which stands for all its rows
        RowCost cost;

        /// Leaves out any box, since nothing tells how many rows meet it.
        double estimate() const;
    };

    /// Throws at once if the estimates are too high, unless a box may bring them down.
    MemoryBudget(const Reading& reading, std::vector<Need> needs);

    /// The bytes that rows may take.
    static double available(const Reading& reading);

    /// For Source::load() of one of the sources: throws once the rows are too many after all.
    Source::Consumer watcher(const Source& source);

private:
    [[noreturn]] void refuse(const std::vector<double>& bytes) const;

    double m_available;
    std::vector<Need> m_needs;
    std::vector<std::atomic<double>> m_taken;
    std::vector<std::atomic<double>> m_rows;
};

} // namespace skewscope
