#include "core/partition/sampling.h"

#include "core/base/random.h"

namespace skewscope {
namespace {

bool startsWithTwoBlanks(const GridInput& input)
{
    int blanks = 0;
    for (std::size_t row = 0; row < input.rows.size() && blanks < 2; ++row) {
        const Kind kind = input.rows[row].kind();
        if (!isBlank(kind)) {
            break;
        }
        blanks += kind != Kind::Null || input.keepsNulls ? 1 : 0;
    }
    return blanks == 2;
}

} // namespace

double samplingRate(std::uint64_t rows, std::uint32_t partitions)
{
    if (rows < 1000) {
        return 1;
    }
    const std::uint64_t wanted =
        std::max(std::min(std::uint64_t{2} * partitions, rows),
                 std::min<std::uint64_t>(rows / 100, std::numeric_limits<std::int32_t>::max()));

    // Spark raises the rate so that the sample falls short once in 10,000 draws.
    const double share = static_cast<double>(wanted) / static_cast<double>(rows);
    const double gamma = -std::log(1e-4) / static_cast<double>(rows);
    return std::clamp(share + gamma + std::sqrt(gamma * gamma + 2 * gamma * share), 1e-10, 1.0);
}

BulkVector<Box> drawSample(const GridInput& input, double rate, std::uint64_t seed,
                           const Progress& progress)
{
    // The gaps between kept rows are geometric, so the rest are never visited.
    Random random(seed);
    const double logOfMiss = std::log1p(-rate);
    const auto gap = [&] {
        return rate < 1 ? static_cast<std::size_t>(std::log(random.share()) / logOfMiss) : 0;
    };

    BulkVector<Box> sample;
    sample.reserve(static_cast<std::size_t>(static_cast<double>(input.rows.size())
                                            * std::min(1.0, rate * 1.1)));
    std::size_t row = gap();
    for (const Batch& batch : input.rows.batches()) {
        progress.check();
        for (; row < batch.size(); row += 1 + gap()) {
            if (!isBlank(batch.kind(row))) {
                sample.push_back(batch.box(row));
            } else if (batch.kind(row) != Kind::Null || input.keepsNulls) {
                sample.push_back(Box::at({0, 0}));
            }
        }
        row -= batch.size();
    }
    return sample;
}

Box rootBox(const GridInput& input)
{
    Box box = input.rows.totals().bounds;
    box.include(input.bounds.value_or(Box()));
    if (input.blanks() > 0) {
        // JTS's empty envelope runs from 0 to -1. Merging two of them turns it the right way round.
        box.include(startsWithTwoBlanks(input) || box.isEmpty() ? Box{-1, -1, 0, 0}
                                                                : Box{0, 0, -1, -1});
    }
    constexpr double padding = 0.01;
    return {box.minX, box.minY, box.maxX + padding, box.maxY + padding};
}

} // namespace skewscope
