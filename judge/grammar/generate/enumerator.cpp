#include "grammar/generate/generator.h"
#include "grammar/generate/range_narrowing.h"
#include "grammar/walker.h"

namespace judge {
namespace {

// Counts through the choices of a case like an odometer whose later wheels depend on the earlier ones.
class Enumerator : public Writer<Enumerator> {
 public:
  Enumerator(const Grammar& grammar, std::int64_t reach)
      : Writer(grammar), reach_(reach), counts_(usual_case_counts(grammar)) {}

  std::optional<Strings> inputs(std::size_t most_cases) {
    const std::size_t most_choices = std::max<std::size_t>(most_cases * 200, 100'000);
    std::vector<Wide> totals(grammar_.sums.size());
    std::size_t found = 0;
    do {
      if (!next_case()) continue;
      ++found;
      if (std::ssize(cases_) == counts_.high || !add_within_limits(totals)) {
        finish_file();
        totals = values_.sums;
      }
      cases_.push_back(written_);
    } while (found <= most_cases && choices_made_ <= most_choices && advance());
    if (!wheels_.empty() || found > most_cases) return std::nullopt;
    finish_file();
    return files_;
  }

  std::int64_t number(const Item& item, Range range) {
    return write(variable_of(item), turn(range.near_simplest(reach_)));
  }

  std::string_view text(const Item& item, Range range) {
    const std::string& alphabet = variable_of(item).alphabet;
    const Range letters = Range{0, std::ssize(alphabet) - 1}.near_simplest(reach_);
    return write_text(variable_of(item), range, turn(range.near_simplest(reach_)),
                      [&] { return alphabet[static_cast<std::size_t>(turn(letters))]; });
  }

  std::size_t choose(const Statement& either) {
    return static_cast<std::size_t>(turn({0, std::ssize(either.blocks) - 1}));
  }

 private:
  bool next_case() {
    written_.clear();
    at_ = 0;
    std::ranges::fill(values_.sums, 0);
    values_.current[grammar_.count] = counts_.high;
    try {
      write_case();
      return true;
    } catch (const Broken&) {
      return false;
    }
  }

  // A wheel is the range of the values that are still to come at its place.
  std::int64_t turn(Range range) {
    ++choices_made_;
    if (at_ == wheels_.size()) wheels_.push_back(range);
    return wheels_[at_++].low;
  }

  bool advance() {
    wheels_.resize(at_);
    while (!wheels_.empty() && wheels_.back().low == wheels_.back().high) wheels_.pop_back();
    if (!wheels_.empty()) ++wheels_.back().low;
    return !wheels_.empty();
  }

  bool add_within_limits(std::vector<Wide>& totals) const {
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const Sum& sum = grammar_.sums[i];
      if (sum.over_file && sum.at_most && (totals[i] += values_.sums[i]) > (*sum.at_most)(values_)) return false;
    }
    return true;
  }

  void finish_file() {
    if (cases_.empty()) return;
    std::vector<std::string_view> parts(cases_.begin(), cases_.end());
    while (std::ssize(parts) < counts_.low) parts.push_back(parts.front());
    files_.push_back(grammar_.join(parts));
    cases_.clear();
  }

  std::int64_t reach_;
  Range counts_;
  std::vector<Range> wheels_;
  std::size_t at_ = 0;
  std::size_t choices_made_ = 0;
  Strings cases_;
  Strings files_;
};

}  // namespace

std::optional<Strings> enumerate_inputs(const Grammar& grammar, std::size_t most_cases, std::int64_t reach) {
  const Grammar steered = with_implied_rules(grammar);
  return Enumerator(steered, reach).inputs(most_cases);
}

}  // namespace judge
