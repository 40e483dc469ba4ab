#include "similarity/comparison.h"

#include <cmath>
#include <map>

namespace judge {
namespace {

constexpr std::size_t largest_small_class = 300;
// In a class of two, all that a copy shares is shared by most.
constexpr std::size_t most_holders_in_any_class = 4;
constexpr std::size_t rarest_runs_followed = 32;
constexpr std::size_t holders_followed = 8;  // For each of those runs.
constexpr std::size_t neighbours_compared = 12;
constexpr std::size_t fewest_telling_fingerprints = 100;

}  // namespace

Comparison::Comparison(std::vector<std::vector<Fingerprint>> programs, const std::vector<Fingerprint>& starter)
    : programs_(std::move(programs)) {
  std::vector<Holder> all;
  for (std::uint32_t i = 0; i < programs_.size(); ++i) {
    for (const Fingerprint print : programs_[i]) all.emplace_back(print, i);
    programs_[i].clear();
  }
  std::ranges::sort(all);
  const std::size_t most_holders = std::max(programs_.size() * 4 / 5, most_holders_in_any_class);
  for (auto first = all.begin(); first != all.end();) {
    const Fingerprint print = first->first;
    const std::span same(first,
                         std::find_if(first, all.end(), [&](const Holder& next) { return next.first != print; }));
    first += std::ssize(same);
    if (same.size() > most_holders || std::ranges::binary_search(starter, print)) continue;
    for (const Holder& holder : same) programs_[holder.second].push_back(print);
    if (same.size() > 1 && is_of_a_long_run(print)) holders_.insert(holders_.end(), same.begin(), same.end());
  }
}

double Comparison::share_of(std::size_t one, std::size_t other) const {
  const std::vector<Fingerprint>& left = programs_[one];
  const std::vector<Fingerprint>& right = programs_[other];
  double shared = 0;
  for (std::size_t i = 0, j = 0; i < left.size() && j < right.size();) {
    const Fingerprint own = left[i];
    const Fingerprint theirs = right[j];
    shared += own == theirs ? 1 : 0;
    i += own <= theirs ? 1 : 0;
    j += theirs <= own ? 1 : 0;
  }
  return shared == 0 ? 0 : shared / std::sqrt(static_cast<double>(left.size() * right.size()));
}

// Those that share the most of each program's rarest runs. Of a run that many have, only the next few holders are met.
std::vector<std::vector<std::uint32_t>> Comparison::likely_neighbours() const {
  struct Run {
    std::uint32_t holders;
    std::uint32_t first;  // In `holders_`.
    std::uint32_t own;    // From there.
  };
  std::vector<std::vector<Run>> runs(programs_.size());
  for (std::uint32_t first = 0, end = 0; first < holders_.size(); first = end) {
    while (end < holders_.size() && holders_[end].first == holders_[first].first) ++end;
    for (std::uint32_t at = first; at < end; ++at)
      runs[holders_[at].second].push_back({end - first, first, at - first});
  }
  std::vector<std::vector<std::uint32_t>> neighbours(programs_.size());
  for (std::size_t program = 0; program < programs_.size(); ++program) {
    std::ranges::stable_sort(runs[program], {}, &Run::holders);
    std::map<std::uint32_t, double> votes;
    for (const Run& run : std::span(runs[program]).first(std::min(runs[program].size(), rarest_runs_followed))) {
      for (std::size_t step = 1; step < run.holders && step <= holders_followed; ++step)
        votes[holders_[run.first + (run.own + step) % run.holders].second] += 1.0 / run.holders;
    }
    std::vector<std::uint32_t>& nearest = neighbours[program];
    for (const auto& [other, count] : votes) nearest.push_back(other);
    std::ranges::stable_sort(nearest, std::greater(), [&](std::uint32_t other) { return votes.at(other); });
    nearest.resize(std::min(nearest.size(), neighbours_compared));
  }
  return neighbours;
}

std::vector<Comparison::Pair> Comparison::pairs(double least) const {
  const bool is_small = programs_.size() <= largest_small_class;
  std::vector<std::pair<std::size_t, std::size_t>> tried;
  const auto neighbours = is_small ? std::vector<std::vector<std::uint32_t>>(programs_.size()) : likely_neighbours();
  for (std::size_t one = 0; one < programs_.size(); ++one) {
    for (std::size_t other = one + 1; is_small && other < programs_.size(); ++other) tried.emplace_back(one, other);
    for (const std::size_t other : neighbours[one]) tried.emplace_back(std::min(one, other), std::max(one, other));
  }
  std::ranges::sort(tried);
  tried.erase(std::unique(tried.begin(), tried.end()), tried.end());
  std::vector<Pair> found;
  for (const auto& [one, other] : tried) {
    if (const double share = share_of(one, other); share >= least) found.push_back({one, other, share});
  }
  return found;
}

std::vector<Fingerprint> Comparison::shared_by(const Pair& pair) const {
  std::vector<Fingerprint> shared;
  std::ranges::set_intersection(programs_[pair.one], programs_[pair.other], std::back_inserter(shared));
  return shared;
}

bool Comparison::is_short(std::size_t program) const { return programs_[program].size() < fewest_telling_fingerprints; }

}  // namespace judge
