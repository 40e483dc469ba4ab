#pragma once

#include <string>
#include <vector>

#include "base/text/strings.h"
#include "sandbox/outcome.h"

namespace judge {

// A run whose input was typed as the program asked for it.
struct Dialogue {
  std::string input;
  std::string output;
  std::vector<Pause> pauses;
  bool ignores_greeting = false;  // All that comes before the first read may be a prompt.

  // The output without its prompts, taking out nothing that could be a result. A prompt is what stands on the line
  // where the program reads. The second reading, if there is one, also takes a prompt that has a line of its own.
  [[nodiscard]] Strings careful_readings() const;

  // Those, and then each other way to take it. An extra word that is forgiven here cannot stand in for a result.
  [[nodiscard]] Strings all_readings() const;

  // What was printed and what was typed, by turns, as far as `most` bytes.
  [[nodiscard]] Strings transcript(std::size_t most) const;
};

}  // namespace judge
