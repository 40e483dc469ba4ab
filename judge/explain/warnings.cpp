#include "explain/warnings.h"

#include <regex>
#include <set>

#include "judging/instrumented_run.h"

namespace judge {

std::vector<Hint> warning_hints(std::string_view warnings, const std::vector<NamedFile>& files) {
  static const std::regex warning(R"(^([^:]+):(\d+):\d+: warning: (.*))");
  static const std::pair<std::regex, const char*> slips[] = {
      {std::regex(R"(format '%\w+' expects argument of type '[\w ]+ ?\*', but argument \d+ has type '[\w ]+'.*)"),
       "scanf needs the address of a variable, so put & before its name"},
      {std::regex(R"(format '(%\w+)' expects argument of type '([^']+)', but argument \d+ has type '([^']+)'.*)"),
       "$1 is for $2, but it is given $3"},
      {std::regex(R"('(\w+)' is used uninitialized.*)"), "$1 is used before it is given a value"},
      {std::regex(R"('(\w+)' may be used uninitialized.*)"), "$1 may be used before it is given a value"},
      {std::regex(R"((no return statement in|control reaches end of non-void) function.*)"),
       "a function can end without returning its value"}};
  constexpr std::size_t most_hints = 3;
  std::vector<Hint> hints;
  std::set<std::string> places;
  for (const std::string_view whole : lines_of(warnings)) {
    const std::string line = replace_all(replace_all(whole.substr(0, 400), "‘", "'"), "’", "'");
    std::smatch match;
    const auto own =
        std::regex_match(line, match, warning) ? SourceLine::at(match.str(1), match.str(2), files) : std::nullopt;
    if (!own || hints.size() == most_hints) continue;
    const std::string said = match[3];
    for (const auto& [pattern, words] : slips) {
      const bool misreads = words == slips[0].second && !contains(own->code, "scanf");
      if (!misreads && std::regex_match(said, match, pattern) && places.insert(own->place.text()).second)
        hints.push_back({fmt::format("{}: {}, in: {}", own->place.text(), match.format(words), own->code),
                         Feedback::verdict, "", Hint::Kind::warning, own->place});
    }
  }
  return hints;
}

}  // namespace judge
