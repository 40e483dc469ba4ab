#pragma once

#include <functional>

#include "grammar/grammar.h"

namespace judge {

// Counts work rather than time, so that the same search always ends at the same place.
class Effort {
 public:
  // `gives_up` is for a caller who is bound by the clock all the same.
  explicit Effort(std::int64_t runs, std::function<bool()> gives_up = {})
      : left_(runs * kibibytes(64).count), gives_up_(std::move(gives_up)) {}

  void spend_runs(std::int64_t runs) { left_ -= runs * kibibytes(64).count; }
  void spend_on(std::string_view input) {
    left_ -= std::ssize(input) + 256;
  }  // 64 KiB of input costs as much as a run.
  [[nodiscard]] bool is_spent() const { return left_ <= 0 || (gives_up_ && gives_up_()); }

 private:
  std::int64_t left_;
  std::function<bool()> gives_up_;
};

struct Shrunk {
  std::string input;
  bool needs_several_cases = false;  // Each of its cases was seen to pass alone.
};

using StillFails = std::function<bool(const std::string& input)>;

// The smallest input found on which `fails` holds. `input` must be valid and fail; so is and does the result.
// `suspect` is the case to try first, from 1.
Shrunk shrink(const Grammar& grammar, const std::string& input, std::optional<std::int64_t> suspect,
              const StillFails& fails, Effort& effort);

// The same with no grammar, by lines and words. Most of what it offers is not valid, so `fails` must ask a validator.
std::string shrink_text(const std::string& input, const StillFails& fails, Effort& effort);

}  // namespace judge
