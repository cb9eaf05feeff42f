#include "core/log/calibration.h"

#include <Eigen/QR>

#include <ranges>

namespace skewscope {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr Eigen::Index groups = firstOfGroups.size();
constexpr Eigen::Index unknowns = std::tuple_size_v<decltype(Observation::unpriced)>;

/// A stage takes this share more or less from one run to the next.
constexpr double noise = 0.1;
constexpr double taskNoise = 0.4; // and one of its tasks, this share of their mean

/// A stage varies by this much besides, which keeps a stage of a few milliseconds from counting.
constexpr double noiseSeconds = 0.03;

/// A factor whose standard error is a greater share of it is not known.
constexpr double mostDoubt = 0.25;

/// With less of a group's work than this in every stage, a factor would only fit other overheads.
constexpr double leastSeconds = 0.1;

bool hasEnoughOf(CostGroup group, const Observations& observations, const Profile& profile)
{
    std::map<Phase, double> seconds;
    return std::ranges::any_of(observations, [&](const Observation& observation) {
        return (seconds[observation.phase] += profile.seconds(observation.effort, group))
               >= leastSeconds;
    });
}

/// One join's observations, each divided by the noise to be expected of it.
struct Equations {
    MatrixXd priced; ///< seconds by the old profile, for each group
    MatrixXd unpriced;
    VectorXd actual;
    std::vector<Phase> phases;

    Equations(const Observations& observations, const Profile& profile)
        : priced(observations.size(), groups)
        , unpriced(observations.size(), unknowns)
        , actual(observations.size())
    {
        std::map<Phase, std::pair<double, double>> partsAndSeconds;
        for (const Observation& observation : observations) {
            partsAndSeconds[observation.phase].first += 1;
            partsAndSeconds[observation.phase].second += observation.seconds;
        }
        for (const auto& [row, observation] : std::views::enumerate(observations)) {
            const auto [parts, seconds] = partsAndSeconds[observation.phase];
            const double own = std::min(noise * std::sqrt(parts), taskNoise) * seconds / parts;
            const double weight = 1 / (own + noiseSeconds / std::sqrt(parts));
            for (Eigen::Index group = 0; group < groups; ++group) {
                priced(row, group) =
                    weight * profile.seconds(observation.effort, static_cast<CostGroup>(group));
            }
            unpriced.row(row) = weight * Eigen::RowVector3d(observation.unpriced.data());
            actual(row) = weight * observation.seconds;
            phases.push_back(observation.phase);
        }
    }

    /// What of each column the join's own unknown costs cannot explain.
    MatrixXd unexplained(const MatrixXd& columns) const
    {
        return columns - unpriced * unpriced.completeOrthogonalDecomposition().solve(columns);
    }

    void addErrors(const VectorXd& factors, std::vector<double>& errors) const
    {
        const VectorXd excess = unexplained(priced * factors - actual);
        std::map<Phase, std::pair<double, double>> sums;
        for (const auto& [row, phase] : std::views::enumerate(phases)) {
            sums[phase].first += excess(row);
            sums[phase].second += actual(row);
        }
        for (const auto& [over, seconds] : sums | std::views::values) {
            if (seconds > 0) {
                errors.push_back(std::abs(over) / seconds);
            }
        }
    }
};

double threeFigures(double value)
{
    return parseNumber(std::format("{:.2e}", value)).value_or(value);
}

} // namespace

Calibration calibrate(std::span<const Observations> joins, const Profile& profile)
{
    // Least squares for each group's change, with a prior so weak that it only keeps this solvable.
    std::vector<Equations> all;
    MatrixXd normal = 1e-6 * MatrixXd::Identity(groups, groups);
    VectorXd pull = VectorXd::Zero(groups);
    for (const Observations& observations : joins) {
        const Equations& equations = all.emplace_back(observations, profile);
        const MatrixXd priced = equations.unexplained(equations.priced);
        normal += priced.transpose() * priced;
        pull += priced.transpose() * (equations.actual - equations.priced.rowwise().sum());
    }
    const auto inverseOf = [](const MatrixXd& matrix) -> MatrixXd {
        return matrix.completeOrthogonalDecomposition().pseudoInverse();
    };
    const MatrixXd covariance = inverseOf(normal);
    const VectorXd free = VectorXd::Ones(groups) + covariance * pull;

    // Judged while all are free: with its double held, a factor would only seem to be known.
    std::vector<Eigen::Index> known;
    for (Eigen::Index group = 0; group < groups; ++group) {
        const auto shows = [&](const Observations& join) {
            return hasEnoughOf(static_cast<CostGroup>(group), join, profile);
        };
        if (std::sqrt(covariance(group, group)) < mostDoubt * free(group)
            && std::ranges::any_of(joins, shows)) {
            known.push_back(group);
        }
    }
    VectorXd factors = VectorXd::Ones(groups);
    Calibration calibration{.profile = profile, .joins = joins.size()};
    for (const Eigen::Index group : known) {
        calibration.factors.at(static_cast<std::size_t>(group)) = factors(group) =
            threeFigures(free(group));
    }
    for (const auto& [cost, micros] :
         std::views::enumerate(calibration.profile.microseconds.values)) {
        micros *= factors(std::to_underlying(groupOf(static_cast<Cost>(cost))));
    }

    const auto errorWith = [&](const VectorXd& some) {
        std::vector<double> errors;
        for (const Equations& equations : all) {
            equations.addErrors(some, errors);
        }
        calibration.stages = errors.size();
        return Percentiles::of(errors).median();
    };
    calibration.errorBefore = errorWith(VectorXd::Ones(groups));
    calibration.error = errorWith(factors);
    return calibration;
}

} // namespace skewscope
