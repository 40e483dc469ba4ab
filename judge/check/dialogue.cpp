#include "check/dialogue.h"

#include <set>

#include "base/text/unicode.h"

namespace judge {
namespace {

// At which pauses the text before it is taken for a prompt.
enum class Pauses { careful, at_line_starts, all };

bool ends_as_a_question(std::string_view text) {
  text = trim(text);
  return !text.empty() &&
         (contains(":?>=", text.substr(text.size() - 1)) || text.ends_with("：") || text.ends_with("？"));
}

bool is_only_numbers(std::string_view text) {
  return is_ascii(text) && std::ranges::any_of(text, is_digit) && std::ranges::none_of(text, is_letter) &&
         !ends_as_a_question(text);
}

class PromptRemover {
 public:
  PromptRemover(const Dialogue& dialogue, Pauses pauses, bool own_lines)
      : dialogue_(dialogue), pauses_(pauses), own_lines_(own_lines) {}

  std::string run() {
    const std::string_view output = dialogue_.output;
    std::string kept;
    std::size_t from = 0;
    for (const Pause& pause : dialogue_.pauses) {
      if (pause.printed > output.size()) break;
      const std::string_view said = output.substr(from, pause.printed - from);
      from = pause.printed;
      std::size_t start = said.rfind('\n') + 1;
      if (own_lines_ && trim(said.substr(start)).empty() && !trim(said).empty()) {
        const std::size_t line = said.rfind('\n', said.find_last_not_of(" \t\r\n")) + 1;
        if (pause.typed == 0 || ends_as_a_question(said.substr(line)) || prompts_.contains(trim(said.substr(line))))
          start = line;
      }
      if (own_lines_ && dialogue_.ignores_greeting && pause.typed == 0) {
        prompts_.insert(trim(said.substr(start)));
        start = 0;
      }
      const bool is_dropped = is_prompt(trim(said.substr(start)), pause);
      if (is_dropped) prompts_.insert(trim(said.substr(start)));
      kept += is_dropped ? said.substr(0, start) : said;
    }
    return kept.append(output.substr(from));
  }

 private:
  [[nodiscard]] bool is_prompt(std::string_view text, const Pause& pause) const {
    const std::string& input = dialogue_.input;
    const bool at_end = pause.typed >= input.size();
    const bool at_line_start = !at_end && (pause.typed == 0 || input[pause.typed - 1] == '\n');
    if (pauses_ != Pauses::careful) return pauses_ == Pauses::all || at_line_start;
    if (prompts_.contains(text) || pause.typed == 0) return true;
    return at_line_start ? !is_only_numbers(text) : ends_as_a_question(text);
  }

  const Dialogue& dialogue_;
  Pauses pauses_;
  bool own_lines_;
  std::set<std::string_view> prompts_;
};

Strings readings_of(const Dialogue& dialogue, const std::vector<Pauses>& kinds) {
  Strings readings;
  for (const Pauses pauses : kinds) {
    for (const bool own_lines : {false, true}) {
      if (std::string text = PromptRemover(dialogue, pauses, own_lines).run(); !has(readings, text))
        readings.push_back(std::move(text));
    }
  }
  return readings;
}

}  // namespace

Strings Dialogue::careful_readings() const { return readings_of(*this, {Pauses::careful}); }

Strings Dialogue::all_readings() const {
  return readings_of(*this, {Pauses::careful, Pauses::at_line_starts, Pauses::all});
}

Strings Dialogue::transcript(std::size_t most) const {
  std::vector<Pause> turns = pauses;
  if (turns.empty() || turns.front().typed > 0) turns.insert(turns.begin(), Pause{});
  Strings parts;
  std::size_t printed = 0;
  const auto add = [&](std::string_view text, std::size_t from, std::size_t to) {
    parts.push_back(clipped(text.substr(std::min(from, text.size()), to - from), std::max<std::size_t>(most, 4)));
    most -= std::min(most, parts.back().size());
  };
  for (std::size_t i = 0; i < turns.size() && most > 0; ++i) {
    add(output, printed, turns[i].printed);
    printed = turns[i].printed;
    add(input, turns[i].typed, i + 1 < turns.size() ? turns[i + 1].typed : input.size());
  }
  if (most > 0) add(output, printed, output.size());
  return parts;
}

}  // namespace judge
