#include "exchange/import.h"

#include <regex>

#include "base/text/encoding.h"
#include "judging/result_json.h"

namespace judge {
namespace {

constexpr std::size_t longest_scanned = 20'000;
constexpr auto any_case = std::regex::icase;

// Returns whether the text states a limit.
bool read_page_limits(const std::string& text, Imported& imported) {
  static const std::regex time(
      R"(time(?:\s?limit)?(?: per test)?[\s:：*|]{0,20}(?:\(s\))?(?:\d{1,9}/)?(\d{1,9}(?:[.,]\d{1,6})?)\s{0,3}(ms|milli|s))",
      any_case);
  static const std::regex memory(
      R"(mem(?:ory)?(?:\s?limit)?(?: per test)?[\s:：*|]{0,20}(?:\d{1,9}/)?(\d{1,12}(?:\.\d{1,6})?)\s{0,3}([kmg]))",
      any_case);
  static const std::regex bare_time(R"(\b(\d{1,9})\s?(ms)\b)", any_case);
  static const std::regex bare_memory(R"(\b(\d{1,12})\s?([kmg])i?b\b)", any_case);
  const auto amount = [](const std::smatch& match) {
    return parse_number<double>(replace_all(match.str(1), ",", ".")).value_or(0);
  };
  std::smatch match;
  const bool has_time = std::regex_search(text, match, time) || std::regex_search(text, match, bare_time);
  if (has_time && !imported.time) imported.time = from_seconds(amount(match) / (lower(match.str(2)) == "s" ? 1 : 1000));
  const bool has_memory = std::regex_search(text, match, memory) || std::regex_search(text, match, bare_memory);
  if (has_memory && !imported.memory)
    imported.memory =
        kibibytes(std::llround(amount(match) * std::pow(1024, std::string_view("kmg").find(lower(match.str(2))))));
  return has_time || has_memory;
}

std::string heading_of(std::string_view line) {
  std::string words;
  for (const char c : lower(line.substr(0, 60))) words += is_letter(c) ? std::string(1, c) : "";
  return words.ends_with("copy") ? words.substr(0, words.size() - 4) : words;
}

// A sample is taken only from its own lines under its own headings. Text that has lost its line breaks has none.
void read_samples(const std::vector<std::string_view>& lines, Imported& imported) {
  const Strings inputs{"sampleinput", "exampleinput", "inputexample", "inputsample"};
  const Strings outputs{"sampleoutput", "exampleoutput", "outputexample", "outputsample", "outputforsampleinput"};
  const Strings endings{"note",        "notes",     "hint",        "hints",  "source",       "author",
                        "explanation", "recommend", "constraints", "submit", "problemsetter"};
  std::vector<std::array<Strings, 2>> samples;
  Strings* side = nullptr;
  bool in_examples = false;
  for (const std::string_view line : lines) {
    const std::string heading = heading_of(line);
    if (has(Strings{"example", "examples", "sample", "samples"}, heading) || has(endings, heading)) {
      in_examples = !has(endings, heading);
      side = nullptr;
    } else if (has(inputs, heading) || (in_examples && heading == "input")) {
      side = &samples.emplace_back().front();
    } else if (!samples.empty() && (has(outputs, heading) || (in_examples && heading == "output"))) {
      side = &samples.back().back();
    } else if (side != nullptr && trim(line) != "Copy" && !trim(line).starts_with("```")) {
      side->emplace_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    }
  }
  for (const auto& [input, output] : samples) {
    const std::string in(trim(join(input, "\n")));
    const std::string out(trim(join(output, "\n")));
    const bool run_together = !contains(out, "\n") && contains(out, "Case") && out.find("Case") != out.rfind("Case");
    // Past a blank line, nothing tells more output from the page's next paragraph.
    if (!in.empty() && !out.empty() && !run_together && !contains(out, "\n\n"))
      imported.samples.emplace_back(in + "\n", out + "\n");
  }
  if (imported.samples.size() < samples.size())
    imported.gaps.emplace_back("a sample that is not intact; type it into data/sample/");
}

void read_page(const std::string& text, Imported& imported) {
  read_page_limits(text.substr(0, longest_scanned), imported);
  const std::vector<std::string_view> lines = lines_of(text);
  const auto title = std::ranges::find_if(lines, [](std::string_view line) {
    Imported unused;
    return !trim(line).empty() && !read_page_limits(std::string(line.substr(0, longest_scanned)), unused);
  });
  if (imported.name.empty() && title != lines.end() && title->size() < 100)
    imported.name = trim(title->substr(std::min(title->find_first_not_of("# "), title->size())));
  imported.statement = text;
  read_samples(lines, imported);
}

// A string, or the strings under "content" and the like, wherever they lie.
std::string text_in(const Json& json) {
  if (json.is_string()) return json.get<std::string>() + "\n\n";
  std::string text;
  for (const auto& entry : json.items()) {
    if (json.is_array() || has(Strings{"content", "title", "value", "sections"}, entry.key()))
      text += text_in(entry.value());
  }
  return text;
}

void read_record(const Json& json, Imported& imported) {
  const bool companion = !json.contains("problem");
  const Json& problem = companion ? json : json.at("problem");
  const Json limits = companion ? json : problem.value("limit", Json::object());
  imported.name = problem.value("name", "");
  imported.source = companion ? json.value("url", "") : "";
  if (const double time = limits.value(companion ? "timeLimit" : "time_limit", 0.0); time > 0)
    imported.time = from_seconds(time / 1000);
  if (const std::int64_t memory = limits.value(companion ? "memoryLimit" : "memory_limit", 0); memory > 0)
    imported.memory = companion ? mebibytes(memory) : kibibytes(memory);
  for (const Json& test : json.value("tests", Json::array()))
    imported.samples.emplace_back(test.at("input"), test.at("output"));
  if (json.value("interactive", false))
    imported.gaps.emplace_back("the interactor; add it as output_validator/, and \"type: interactive\"");
  if (json.value("input", Json::object()).value("type", "stdin") != "stdin")
    imported.gaps.emplace_back("input from a named file; solutions here read standard input");
  if (const Json statements = json.value("statements", Json::array()); !statements.empty())
    read_page(decode_text(text_in(statements.front())), imported);
}

}  // namespace

Imported import_problem(const fs::path& file) {
  const std::string text = read_text(file, mebibytes(4));
  Imported imported;
  try {
    constexpr int deepest = 64;
    const auto shallow = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
      return depth < deepest;
    };
    trim(text).starts_with('{') ? read_record(Json::parse(text, shallow), imported) : read_page(text, imported);
  } catch (const Json::exception& error) {
    throw InputError(file, {"not a problem record in JSON ({})", error.what()},
                     "save it again, or save the page as text");
  }
  if (imported.time && (*imported.time < 1ms || *imported.time > 1h)) imported.time.reset();
  if (imported.memory && (*imported.memory < mebibytes(1) || *imported.memory > mebibytes(1 << 20)))
    imported.memory.reset();
  if (!imported.time && !imported.memory && imported.samples.empty() && imported.name.empty())
    throw InputError(file, "no name, limit or sample is found in it", "is it a problem's page?");
  if (imported.name.empty()) imported.gaps.emplace_back("the name; the folder's is used");
  if (!imported.time) imported.gaps.emplace_back("the time limit; it will be inferred from the accepted solutions");
  if (!imported.memory) imported.gaps.emplace_back("the memory limit; the format's default of 2048 MiB applies");
  if (trim(imported.statement).empty()) imported.gaps.emplace_back("the statement; write statement/problem.en.md");
  if (imported.samples.empty()) imported.gaps.emplace_back("any sample; add data/sample/1.in and 1.ans");
  return imported;
}

}  // namespace judge
