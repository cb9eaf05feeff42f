#include "core/checks/match_survey.h"

#include "core/base/parallel.h"

#include <mutex>

namespace skewscope {
namespace {

/// For each row: 0, 1, or 2 for more.
using Partners = std::vector<std::uint8_t>;

struct Counted {
    Sides<Partners> partners;
    std::atomic<std::uint64_t> pairs = 0;
};

void addPartner(std::uint8_t& partners)
{
    const std::atomic_ref count(partners);
    for (std::uint8_t seen = count.load(std::memory_order_relaxed); seen < 2;) {
        if (count.compare_exchange_weak(seen, seen + 1, std::memory_order_relaxed)) {
            return;
        }
    }
}

/// Streams the larger side's rows for which `isWanted(row)` holds past all of the smaller's.
template <typename IsWanted>
void countPartners(const JoinedRows& joined, const Condition& condition, std::uint64_t wantedRows,
                   const IsWanted& isWanted, Counted& counted, const Progress& progress)
{
    const Side side = joined.largerSide();
    const Dataset& streamed = *joined.rows[side];
    const Dataset& held = *joined.rows[other(side)];
    Step step(progress, "Checking the matches", streamed.size());
    const Matcher matcher({held.merged(progress), other(side),
                           joined.keys.left ? *joined.keys[other(side)] : KeyIds()},
                          condition, How::Inner, wantedRows, progress);
    counted.partners[side].resize(streamed.size());
    counted.partners[other(side)].resize(held.size());
    forEachInParallel(streamed.batches().size(), [&](std::size_t i) {
        const Batch& batch = streamed.batches()[i];
        const std::size_t first = streamed.firstRow(i);
        std::vector<std::uint32_t> rows;
        KeyIds keys;
        for (std::uint32_t row = 0; row < batch.size(); ++row) {
            if (isWanted(first + row)) {
                rows.push_back(row);
                if (joined.keys[side]) {
                    keys.push_back((*joined.keys[side])[first + row]);
                }
            }
        }
        const auto receive = [&](Rows theirs, Rows ours) {
            counted.pairs += ours.size();
            for (std::size_t pair = 0; pair < ours.size(); ++pair) {
                std::uint8_t& own = counted.partners[side][first + rows[theirs[pair]]];
                own = own == 0 ? 1 : 2;
                addPartner(counted.partners[other(side)][ours[pair]]);
            }
        };
        if (rows.size() == batch.size()) {
            matcher.match(batch, keys, receive);
        } else if (!rows.empty()) {
            matcher.match(batch.select(rows), keys, receive);
        }
        step.advance(batch.size());
    });
}

template <typename Test>
Tally tallyOf(const Dataset& dataset, const Test& test)
{
    Tally all;
    std::mutex mutex;
    forEachInParallel(dataset.batches().size(), [&](std::size_t i) {
        const Batch& batch = dataset.batches()[i];
        Tally some;
        for (std::size_t row = 0; row < batch.size(); ++row) {
            if (test(dataset.firstRow(i) + row) && !isBlank(batch.kind(row))) {
                some.add(dataset.origin(i)[row], batch.box(row));
            }
        }
        const std::scoped_lock lock(mutex);
        all.add(some);
    });
    return all;
}

} // namespace

std::uint64_t MatchSurvey::rows(How how, const JoinedRows& joined) const
{
    const std::optional<Side> side = preservedSide(how);
    if (!side) {
        return pairs;
    }
    const std::uint64_t alone = unmatched[*side].count + joined.rows[*side]->totals().blanks();
    if (how == How::Semi) {
        return joined.rows.left->size() - alone;
    }
    return how == How::Anti ? alone : pairs + alone;
}

MatchSurvey surveyMatches(const JoinedRows& joined, const Condition& condition,
                          const Progress& progress)
{
    const Side larger = joined.largerSide();
    Counted counted;
    countPartners(
        joined, condition, joined.rows[larger]->size(), [](std::size_t /*row*/) { return true; },
        counted, progress);
    MatchSurvey survey{.pairs = counted.pairs};
    for (const Side side : bothSides) {
        const Partners& partners = counted.partners[side];
        survey.unmatched[side] =
            tallyOf(*joined.rows[side], [&](std::size_t row) { return partners[row] == 0; });
        survey.repeated[side] =
            tallyOf(*joined.rows[side], [&](std::size_t row) { return partners[row] > 1; });
    }

    const bool isContains = condition.predicate == Predicate::Contains;
    const Side inner = isContains ? Side::Right : Side::Left;
    if ((isContains || condition.predicate == Predicate::Within)
        && survey.unmatched[inner].count > 0) {
        const Partners& strictly = counted.partners[inner];
        Counted covered;
        countPartners(
            joined, {isContains ? Predicate::Covers : Predicate::CoveredBy},
            inner == larger ? survey.unmatched[inner].count : joined.rows[larger]->size(),
            [&](std::size_t row) { return inner != larger || strictly[row] == 0; }, covered,
            progress);
        survey.onEdge = tallyOf(*joined.rows[inner], [&](std::size_t row) {
            return strictly[row] == 0 && covered.partners[inner][row] > 0;
        });
    }
    return survey;
}

} // namespace skewscope
