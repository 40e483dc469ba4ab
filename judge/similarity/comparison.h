#pragma once

#include "similarity/fingerprints.h"

namespace judge {

// Programs in one language for one problem, compared with each other. The time and the memory grow with their number,
// and not with the number of pairs.
class Comparison {
 public:
  // What is in `starter`, or in more than four fifths of the programs, counts for nothing.
  Comparison(std::vector<std::vector<Fingerprint>> programs, const std::vector<Fingerprint>& starter);

  struct Pair {
    std::size_t one = 0;  // The lower place.
    std::size_t other = 0;
    double share = 0;  // Of their fingerprints: those in both, over the geometric mean of the two counts.
  };
  // In a small class, all with a share of at least `least`. In a large one, only each program's nearest few.
  [[nodiscard]] std::vector<Pair> pairs(double least) const;

  [[nodiscard]] std::vector<Fingerprint> shared_by(const Pair& pair) const;
  // Whether so little counts that two people may well write the same.
  [[nodiscard]] bool is_short(std::size_t program) const;

 private:
  using Holder = std::pair<Fingerprint, std::uint32_t>;

  [[nodiscard]] double share_of(std::size_t one, std::size_t other) const;
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> likely_neighbours() const;

  std::vector<std::vector<Fingerprint>> programs_;
  std::vector<Holder> holders_;  // Sorted. Only of long runs that several programs have.
};

}  // namespace judge
