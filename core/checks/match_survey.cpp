#include "core/checks/match_survey.h"

#include "core/base/parallel.h"

#include <mutex>

namespace skewscope {
namespace {

/// For each row: 0, 1, or 2 for more.
using Partners = std::vector<std::uint8_t>;

struct Counted {
    Sides<Partners> partners;
    std::uint64_t pairs = 0;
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

Counted countPartners(const JoinedRows& joined, const Condition& condition,
                      const Progress& progress)
{
    const Side side = joined.largerSide();
    const Dataset& streamed = *joined.rows[side];
    const Dataset& held = *joined.rows[other(side)];
    Step step(progress, "Checking the matches", streamed.size());
    const Matcher matcher({held.merged(progress), other(side),
                           joined.keys.left ? *joined.keys[other(side)] : KeyIds()},
                          condition, How::Inner, streamed.size(), progress);
    Counted counted;
    counted.partners[side].resize(streamed.size());
    counted.partners[other(side)].resize(held.size());
    forEachInParallel(streamed.batches().size(), [&](std::size_t i) {
        const Batch& batch = streamed.batches()[i];
        const std::size_t first = streamed.firstRow(i);
        const Rows keys =
            joined.keys[side] ? Rows(*joined.keys[side]).subspan(first, batch.size()) : Rows();
        matcher.match(batch, keys, [&](Rows theirs, Rows ours) {
            std::atomic_ref(counted.pairs) += ours.size();
            for (std::size_t pair = 0; pair < ours.size(); ++pair) {
                std::uint8_t& own = counted.partners[side][first + theirs[pair]];
                own = own == 0 ? 1 : 2;
                addPartner(counted.partners[other(side)][ours[pair]]);
            }
        });
        step.advance(batch.size());
    });
    return counted;
}

/// The same join, with only the rows of one side that have no partner.
JoinedRows withUnmatched(JoinedRows joined, Side side, const Partners& partners)
{
    const Dataset& all = *joined.rows[side];
    std::vector<Batch> batches;
    std::vector<Origin> origins;
    KeyIds keys;
    for (std::size_t i = 0; i < all.batches().size(); ++i) {
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = 0; row < all.batches()[i].size(); ++row) {
            if (partners[all.firstRow(i) + row] == 0) {
                rows.push_back(row);
                if (joined.keys[side]) {
                    keys.push_back((*joined.keys[side])[all.firstRow(i) + row]);
                }
            }
        }
        if (!rows.empty()) {
            batches.push_back(all.batches()[i].select(rows));
            origins.push_back(all.origin(i).select(rows));
        }
    }
    joined.keys[side] = joined.keys[side] ? std::make_shared<KeyIds>(std::move(keys)) : nullptr;
    joined.rows[side] = std::make_shared<Dataset>(std::move(batches), std::move(origins));
    return joined;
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
    const Counted counted = countPartners(joined, condition, progress);
    MatchSurvey survey{.pairs = counted.pairs};
    for (const Side side : bothSides) {
        const Partners& partners = counted.partners[side];
        survey.unmatched[side] =
            tallyOf(*joined.rows[side], [&](std::size_t row) { return partners[row] == 0; });
        survey.repeated[side] =
            tallyOf(*joined.rows[side], [&](std::size_t row) { return partners[row] > 1; });
    }

    const bool isContains = condition.predicate == Predicate::Contains;
    const Side inner = innerSide(condition.predicate).value_or(Side::Left);
    if ((isContains || condition.predicate == Predicate::Within)
        && survey.unmatched[inner].count > 0) {
        const JoinedRows rest = withUnmatched(joined, inner, counted.partners[inner]);
        const Counted covered =
            countPartners(rest, {isContains ? Predicate::Covers : Predicate::CoveredBy}, progress);
        survey.onEdge = tallyOf(*rest.rows[inner],
                                [&](std::size_t row) { return covered.partners[inner][row] > 0; });
    }
    return survey;
}

} // namespace skewscope
