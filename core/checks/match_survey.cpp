#include "core/checks/match_survey.h"

#include "core/base/free_memory.h"
#include "core/base/parallel.h"

#include <mutex>

namespace skewscope {
namespace {

/// The rows of one side that have no partner or several.
struct Partners {
    Tally unmatched;
    Tally repeated;
    std::vector<std::vector<bool>> isUnmatched; ///< by batch and row; no blank is

    explicit Partners(const Dataset& rows)
        : isUnmatched(rows.batches().size())
    {
    }

    /// `counts` has 0, 1, or 2 for more, for each row of one batch.
    void add(const Dataset& rows, std::size_t number, std::span<const std::uint8_t> counts,
             std::mutex& mutex)
    {
        const Batch& batch = rows.batches()[number];
        Tally none;
        Tally several;
        isUnmatched[number].resize(batch.size());
        for (std::size_t row = 0; row < batch.size(); ++row) {
            if (counts[row] != 1 && !isBlank(batch.kind(row))) {
                (counts[row] == 0 ? none : several).add(rows.origin(number)[row], batch.box(row));
                isUnmatched[number][row] = counts[row] == 0;
            }
        }
        const std::scoped_lock lock(mutex);
        unmatched.add(none);
        repeated.add(several);
    }
};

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
    returnFreeMemory();
    const Matcher matcher({held.merged(progress), other(side),
                           joined.keys.left ? *joined.keys[other(side)] : KeyIds()},
                          condition, How::Inner, streamed.size(), progress);
    Counted counted{{Partners(*joined.rows.left), Partners(*joined.rows.right)}};
    std::vector<std::uint8_t> ofHeld(held.size());
    std::mutex mutex;
    forEachInParallel(streamed.batches().size(), [&](std::size_t i) {
        const Batch& batch = streamed.batches()[i];
        const std::size_t first = streamed.firstRow(i);
        const Rows keys =
            joined.keys[side] ? Rows(*joined.keys[side]).subspan(first, batch.size()) : Rows();
        std::vector<std::uint8_t> ofBatch(batch.size());
        matcher.match(batch, keys, [&](Rows theirs, Rows ours) {
            std::atomic_ref(counted.pairs) += ours.size();
            for (std::size_t pair = 0; pair < ours.size(); ++pair) {
                std::uint8_t& own = ofBatch[theirs[pair]];
                own = own == 0 ? 1 : 2;
                addPartner(ofHeld[ours[pair]]);
            }
        });
        counted.partners[side].add(streamed, i, ofBatch, mutex);
        step.advance(batch.size());
    });
    forEachInParallel(held.batches().size(), [&](std::size_t i) {
        counted.partners[other(side)].add(held, i, std::span(ofHeld).subspan(held.firstRow(i)),
                                          mutex);
    });
    return counted;
}

/// The same join, with only those rows of one side that are unmatched, or only the others.
JoinedRows withOnly(JoinedRows joined, Side side, const Partners& partners, bool unmatched)
{
    const Dataset& all = *joined.rows[side];
    std::vector<Batch> batches;
    std::vector<Origin> origins;
    KeyIds keys;
    for (std::size_t i = 0; i < all.batches().size(); ++i) {
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = 0; row < all.batches()[i].size(); ++row) {
            if (partners.isUnmatched[i][row] == unmatched) {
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
        survey.unmatched[side] = counted.partners[side].unmatched;
        survey.repeated[side] = counted.partners[side].repeated;
    }

    const bool isContains = condition.predicate == Predicate::Contains;
    const Side inner = innerSide(condition.predicate).value_or(Side::Left);
    if ((isContains || condition.predicate == Predicate::Within)
        && survey.unmatched[inner].count > 0) {
        const JoinedRows rest = withOnly(joined, inner, counted.partners[inner], true);
        const Counted covered =
            countPartners(rest, {isContains ? Predicate::Covers : Predicate::CoveredBy}, progress);
        const auto onEdge = withOnly(rest, inner, covered.partners[inner], false).rows[inner];
        for (std::size_t i = 0; i < onEdge->batches().size(); ++i) {
            progress.check();
            for (std::size_t row = 0; row < onEdge->batches()[i].size(); ++row) {
                survey.onEdge.add(onEdge->origin(i)[row], onEdge->batches()[i].box(row));
            }
        }
    }
    return survey;
}

} // namespace skewscope
