#include "problem/code_jam.h"

#include <regex>

#include "base/text/encoding.h"

namespace judge {
namespace {

// Each "LABEL: 20 UNIT" of the statement, as the number times the size of the unit.
std::vector<double> stated(const std::string& statement, const std::string& label,
                           const std::map<std::string, double>& units) {
  const std::regex pattern(label + R"((?: \([a-z ]{1,40}\))?:\s{0,9}(\d{1,5}(?:\.\d{1,3})?)\s{0,9}([a-z]{2,7}))");
  std::vector<double> found;
  for (std::sregex_iterator match(statement.begin(), statement.end(), pattern), end; match != end; ++match) {
    const double number = parse_number<double>(match->str(1)).value_or(0);
    if (const auto unit = units.find(match->str(2)); unit != units.end() && number > 0)
      found.push_back(number * unit->second);
  }
  return found;
}

void refuse_own_judge(const IcpcDraft& problem) {
  if (!contains(read_text(problem.folder / "problem.yaml"), "does not follow problemtools specifications") ||
      !visible_entries(problem.folder / "output_validator").empty())
    return;
  Strings names;
  for (const fs::path& file : files_below(problem.folder / "output_validators")) names.push_back(file.filename());
  problem.spec["validation"].fail(
      {"Code Jam's own judge ({}) follows no standard, so it cannot be run", join(names, ", ")},
      "write a validator that exits with 42 or 43, and put it in output_validator/");
}

}  // namespace

Yaml load_spec_file(const fs::path& file) {
  const std::string text = fs::is_regular_file(file) ? read_text(file, mebibytes(1)) : "";
  if (!text.starts_with("# This is a best-effort conversion to problemtools format.")) return Yaml::load(file);
  const std::regex name(R"(\nname: (\w[^\n"\\]{0,200}: [^\n"\\]{1,200})(?=\n))");
  return Yaml::parse(std::regex_replace(text, name, "\nname: \"$1\""), file);
}

bool is_from_code_jam(const IcpcDraft& problem) {
  const Yaml& author = problem.spec["author"];
  return problem.legacy && author.is_text() && author.text() == "Google" && problem.statement.extension() == ".html";
}

void read_code_jam(IcpcDraft& problem) {
  refuse_own_judge(problem);
  const std::string statement = lower(read_text(problem.statement));
  const std::vector<double> memory = stated(statement, "memory limit", {{"mb", 1}, {"gb", 1024}});
  if (!memory.empty() && !problem.spec["limits"]["memory"])
    problem.limits.memory = kibibytes(std::llround(std::ranges::max(memory) * 1024));
  const std::vector<double> times =
      stated(statement, "time limit", {{"second", 1}, {"seconds", 1}, {"minute", 60}, {"minutes", 60}});
  if (times.empty()) return;
  const auto [shortest, longest] = std::ranges::minmax(times);
  if (problem.limits.time.value_or(from_seconds(longest)) != from_seconds(longest)) return;
  problem.limits.time = from_seconds(longest);
  if (shortest == longest) return;
  std::vector<fs::path> sets = visible_entries(problem.folder / "data/secret");
  std::erase_if(sets, [](const fs::path& path) { return !fs::is_directory(path); });
  if (sets.size() != times.size()) {
    problem.remarks.unsupported.push_back({problem.statement,
                                           {"it states {} for {}, so each gets the longest",
                                            counted(times.size(), "time limit"), counted(sets.size(), "test set")},
                                           R"(to choose another, add "limits: {time_limit: N}" to problem.yaml)"});
    return;
  }
  for (std::size_t set = 0; set < sets.size(); ++set)
    problem.time_shares["secret/" + sets[set].filename().string()] = times[set] / longest;
}

}  // namespace judge
