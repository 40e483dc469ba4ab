#include "exchange/import.h"

#include "base/text/encoding.h"
#include "exchange/import_page.h"
#include "judging/result_json.h"

namespace judge {
namespace {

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
  if (const std::string start = lower(trim(text).substr(0, 20));
      start.starts_with("<!doctype") || start.starts_with("<html") || start.starts_with("%pdf"))
    throw InputError(file, "it is in HTML or PDF", "open it, and save or copy the page as text");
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
  if (!imported.time && !imported.memory && imported.samples.empty() && !imported.describes_streams)
    throw InputError(file, "not a problem's page, as it has no limits, no sample, and no headings Input and Output",
                     "save the problem's own page as text");
  if (imported.name.empty()) imported.gaps.emplace_back("the name; the folder's is used");
  if (!imported.time) imported.gaps.emplace_back("the time limit; it will be inferred from the accepted solutions");
  if (!imported.memory) imported.gaps.emplace_back("the memory limit; the format's default of 2048 MiB applies");
  if (trim(imported.statement).empty()) imported.gaps.emplace_back("the statement; write statement/problem.en.md");
  if (imported.samples.empty()) imported.gaps.emplace_back("any sample; add data/sample/1.in and 1.ans");
  return imported;
}

}  // namespace judge
