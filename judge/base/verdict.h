#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace judge {

enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE };

struct VerdictName {
  std::string_view code;
  std::string_view words;
};

inline constexpr std::array<VerdictName, 8> verdict_names{{{"AC", "Accepted"},
                                                           {"WA", "Wrong answer"},
                                                           {"TLE", "Time limit exceeded"},
                                                           {"MLE", "Memory limit exceeded"},
                                                           {"OLE", "Output limit exceeded"},
                                                           {"RTE", "Run-time error"},
                                                           {"CE", "Compile error"},
                                                           {"JE", "Judge error"}}};

constexpr std::string_view code_of(Verdict verdict) { return verdict_names.at(static_cast<std::size_t>(verdict)).code; }
constexpr std::string_view words_for(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).words;
}

constexpr std::optional<Verdict> verdict_from(std::string_view code) {
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    if (verdict_names.at(i).code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

}  // namespace judge
