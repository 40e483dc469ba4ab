#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace judge {

// A regular expression over printable ASCII, as an automaton. So matching takes linear time, a text can be made to fit,
// and an exported validator needs only the table.
struct Pattern {
  static constexpr int dead = -1;

  // Throws InputError, without a place, for a mistake.
  static Pattern parse(std::string_view expression);

  [[nodiscard]] bool matches(std::string_view text) const;
  [[nodiscard]] std::string alphabet() const;

  // The least and the most characters in a match. There is no most if it has a loop.
  [[nodiscard]] std::pair<std::size_t, std::optional<std::size_t>> lengths() const;

  // A match of this length, if there is one. `choose` gets a place and the characters that may stand there.
  using Chooser = std::function<char(std::size_t at, std::string_view allowed)>;
  [[nodiscard]] std::optional<std::string> spell(std::size_t length, const Chooser& choose) const;

  struct State {
    std::array<int, 128> next;
    bool accepts = false;
  };
  std::vector<State> states;  // It starts in the first.
};

}  // namespace judge
