#include "exchange/import_page.h"

#include <cmath>
#include <regex>
#include <span>

#include "base/text/unicode.h"

namespace judge {
namespace {

using Lines = std::vector<std::string_view>;

constexpr auto any_case = std::regex::icase;
constexpr std::size_t longest_scanned = 300;

// Its letters alone, as in "sampleinput" for "## Sample Input 1 Copy".
std::string heading_of(std::string_view line) {
  std::string words;
  for (const char c : lower(line.size() <= 60 ? line : "")) words += is_letter(c) ? std::string(1, c) : "";
  return words.ends_with("copy") ? words.substr(0, words.size() - 4) : words;
}

bool is_headed(std::string_view line, std::string_view headings) { return has(words_of(headings), heading_of(line)); }
bool heads_input(std::string_view line) { return is_headed(line, "input inputformat inputspecification theinput"); }
bool heads_output(std::string_view line) {
  return is_headed(line, "output outputformat outputspecification theoutput");
}

bool is_prose(std::string_view line) {
  line = trim(line);
  const std::size_t words = words_of(line).size();
  return contains(line, "。") || (words >= 2 && (line.ends_with('.') || line.ends_with('?') || line.ends_with('!'))) ||
         (words >= 9 && !contains(line, " | ") && !contains(line, "\t") &&
          (contains(line, ",") || contains(line, ". ") || contains(lower(line), " the ")));
}

bool is_code(std::string_view line) {
  static const std::regex code(
      R"(^(# ?include ?[<"]|using namespace |import java\.|import sys|from sys |public class |package main|(int|signed|void|def|fn) (main|solve)\()|static void [mM]ain|\binput\(\))");
  return std::regex_search(std::string(trim(line).substr(0, longest_scanned)), code);
}

// Whether the statement is over at this line, and an editorial, a solution or the foot of the site begins.
bool ends_statement(std::string_view line) {
  const std::string start = lower(trim(line).substr(0, 80));
  const std::size_t colon = start.find(':');
  const char* spoilers =
      "editorial tutorial analysis solution solutions mysolution acceptedsolution approach code sourcecode accode "
      "spoiler tags problemtags";
  const bool heads_a_solution =
      !is_prose(line) && words_of(line).size() <= 5 &&
      (contains(start, "solved") || contains(start, "my solution") || contains(start, "my approach"));
  return is_code(line) || heads_a_solution || is_headed(line, spoilers) ||
         (colon != std::string::npos && is_headed(start.substr(0, colon), spoilers)) ||
         is_headed(line,
                   "comments discussion discuss submit submitsolution source author recommend problemsetter statistics "
                   "relatedproblems editsubmit metadata") ||
         start.starts_with("editorial") || start.starts_with("题解") || contains(start, "©") ||
         contains(start, "copyright ") || contains(start, "all rights reserved");
}

// The page without the data that sites leave in it for their scripts. Data of a sample is kept.
Lines without_json(const Lines& lines) {
  Lines kept;
  std::ptrdiff_t depth = 0;
  bool in_sample = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trim(lines[i]);
    const std::string heading = heading_of(line);
    in_sample = !line.empty() && (in_sample || heading.starts_with("sample") || heading.starts_with("example"));
    const bool opens = ((line == "{" || line == "[") && i + 1 < lines.size() && contains(lines[i + 1], "\":")) ||
                       (contains(line, "{\"") && contains(line, "\":") && (!in_sample || line.size() > 200) &&
                        !is_prose(line.substr(0, line.find('{')).substr(0, 200)) && !line.ends_with('.'));
    if (depth <= 0 && !opens) kept.push_back(lines[i]);
    if (depth > 0 || opens)
      depth = line.empty()
                  ? 0
                  : std::max<std::ptrdiff_t>(depth, 0) + std::ranges::count(line, '{') - std::ranges::count(line, '}');
  }
  return kept;
}

// Returns whether `line` starts to state a limit. Its figure may be on the `next`.
bool read_limits(std::string_view line, std::string_view next, Imported& imported) {
  static const std::regex markup(R"(<[^<>]{1,80}>|&nbsp;|[*|$])");
  static const std::regex time(
      R"(\btime(?:\s?limit)?(?: per test)?[\s:]{0,20}(?:\(s\))?(?:\d{1,9}/)?(\d{1,9}(?:[.,]\d{1,6})?)\s{0,3}(ms|milli|s))",
      any_case);
  static const std::regex memory(
      R"(mem(?:ory)?(?:\s?limit)?(?: per test)?[\s:]{0,20}(?:\d{1,9}/)?(\d{1,12}(?:\.\d{1,6})?)\s{0,3}([kmg]))",
      any_case);
  static const std::regex bare_time(
      R"(^\s{0,9}(\d{1,9}(?:\.\d{1,3})?)\s?(ms|s)(?:econds?)?\s{1,9}\d{1,12}\s?[kmg]i?b\b)", any_case);
  static const std::regex bare_memory(R"(^\s{0,9}[\d.]{1,9}\s?m?s(?:econds?)?\s{1,9}(\d{1,12})\s?([kmg])i?b\b)",
                                      any_case);
  if (std::ranges::none_of(line, is_digit) && std::ranges::none_of(next.substr(0, 20), is_digit)) return false;
  const auto plain = [](std::string_view text) {
    return std::regex_replace(normalised(printable_line(clipped(text, longest_scanned))), markup, " ");
  };
  const std::string own = plain(line);
  const std::string text = own + " " + plain(next);
  std::smatch match;
  const auto states = [&](const std::regex& labelled, const std::regex& bare) {
    return (std::regex_search(text, match, labelled) || std::regex_search(text, match, bare)) &&
           match.position() < std::ssize(own) && !trim(own).empty();
  };
  const auto amount = [&] { return parse_number<double>(replace_all(match.str(1), ",", ".")).value_or(0); };
  const bool has_time = states(time, bare_time);
  if (has_time && !imported.time) imported.time = from_seconds(amount() / (lower(match.str(2)) == "s" ? 1 : 1000));
  const bool has_memory = states(memory, bare_memory);
  if (has_memory && !imported.memory)
    imported.memory =
        kibibytes(std::llround(amount() * std::pow(1024, std::string_view("kmg").find(lower(match.str(2))))));
  return has_time || has_memory;
}

bool has_lost_its_line_breaks(const std::string& output) {
  static const std::regex two_labels(R"(case ?#?\d{1,9}:.*case ?#?\d{1,9}:)", any_case);
  return std::ranges::any_of(lines_of(output), [](std::string_view line) {
    return std::regex_search(std::string(line.substr(0, 1000)), two_labels);
  });
}

// A sample is taken only from its own lines under its own headings. Returns the other lines, or all if one is broken.
Lines take_samples(const Lines& lines, Imported& imported) {
  std::vector<std::array<Strings, 2>> samples;
  Strings* side = nullptr;
  bool in_examples = false;
  Lines others;
  for (const std::string_view line : lines) {
    const bool is_ending = is_headed(line, "note notes hint hints explanation constraints scoring");
    if (is_ending || is_headed(line, "example examples sample samples")) {
      in_examples = !is_ending;
      side = nullptr;
    } else if (is_headed(line, "sampleinput exampleinput inputexample inputsample") ||
               (in_examples && heads_input(line))) {
      side = &samples.emplace_back().front();
    } else if (!samples.empty() &&
               (is_headed(line, "sampleoutput exampleoutput outputexample outputsample outputforsampleinput") ||
                (in_examples && heads_output(line)))) {
      side = &samples.back().back();
    } else if (side != nullptr && trim(line) != "Copy" && !trim(line).starts_with("```")) {
      side->emplace_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    }
    if (side == nullptr && !in_examples) others.push_back(line);
  }
  std::size_t intact = 0;
  for (const auto& [input, output] : samples) {
    const std::string in(trim(join(input, "\n")));
    const std::string out(trim(join(output, "\n")));
    // Nothing tells more output from the page's next paragraph, past a blank line or where sentences start.
    const Lines printed = lines_of(out);
    if (in.empty() || out.empty() || has_lost_its_line_breaks(out) || contains(out, "\n\n") ||
        (is_prose(printed.back()) && !is_prose(printed.front())))
      continue;
    imported.samples.emplace_back(in + "\n", out + "\n");
    ++intact;
  }
  if (intact < samples.size()) imported.gaps.emplace_back("a sample that is not intact; type it into data/sample/");
  return intact == samples.size() && intact > 0 ? others : lines;
}

// Among the lines above the statement, of which the first `above_limits` come before its limits.
std::string title_among(std::span<const std::string_view> lines, std::size_t above_limits) {
  static const std::regex numbered(R"(^(#{1,3} |(Problem )?([A-Z]\d?|\d{1,6}) ?[-.:] +\S))");
  const auto is_menu = [](std::string_view line) {
    return line.empty() || line.size() > 100 || contains(line, " | ") || contains(line, "\t") ||
           is_headed(line,
                     "home login logout register problems problemset contests status submit statistics forum discuss "
                     "pdfenglishstatisticsforum help english");
  };
  std::string_view title;
  bool is_numbered = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trim(lines[i]);
    if (is_menu(line)) continue;
    const bool has_number = std::regex_search(std::string(line), numbered);
    if ((has_number && (i < above_limits || !is_numbered)) || (!is_numbered && i < above_limits)) title = line;
    is_numbered |= has_number;
  }
  if (title.ends_with(" Editorial")) title.remove_suffix(10);
  return std::string(trim(title.substr(std::min(title.find_first_not_of("# "), title.size()))));
}

}  // namespace

void read_page(const std::string& text, Imported& imported) {
  const Lines lines = without_json(lines_of(text));
  std::vector<std::size_t> limits;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (read_limits(lines[i], i + 1 < lines.size() ? lines[i + 1] : "", imported)) limits.push_back(i);
  }
  // Prose above the limits is the site's, unless the limits come after the statement.
  const auto is_body = [](std::string_view line) {
    return is_prose(line) || is_headed(line, "description problemdescription problemstatement sampleinput");
  };
  const auto below_limits =
      limits.empty() ? lines.begin() : lines.begin() + static_cast<std::ptrdiff_t>(limits.front()) + 1;
  const bool limits_lead =
      std::none_of(lines.begin(), below_limits, heads_output) && std::any_of(below_limits, lines.end(), is_body);
  auto start = limits_lead ? below_limits : lines.begin();
  const auto index_of = [&](Lines::const_iterator line) { return static_cast<std::size_t>(line - lines.begin()); };
  const auto starts = [&](std::string_view line) {
    return is_body(line) || (limits_lead && words_of(line).size() >= 5 && !contains(line, " | "));
  };
  while (start != lines.end() && (!starts(*start) || std::ranges::binary_search(limits, index_of(start)))) ++start;
  // Code above the heading Input is what the problem is about.
  const auto input = std::find_if(start, lines.end(), heads_input);
  const auto end = std::find_if(input != lines.end() ? input : start, lines.end(), ends_statement);
  if (end != lines.end() && is_code(*end))
    imported.gaps.emplace_back("where the statement ends: the page holds code, so look for remains of an editorial");

  if (imported.name.empty())
    imported.name = title_among({lines.begin(), start}, limits.empty() ? lines.size() : limits.front());
  imported.describes_streams = std::any_of(start, end, heads_input) && std::any_of(start, end, heads_output);
  for (const std::string_view line : take_samples({start, end}, imported)) {
    const bool is_heading =
        heads_input(line) || heads_output(line) || is_headed(line, "note notes constraints explanation");
    imported.statement +=
        is_heading && !line.starts_with('#') ? fmt::format("\n## {}\n\n", trim(line)) : fmt::format("{}\n", line);
  }
  if (end != lines.end() && !imported.statement.empty())
    imported.gaps.push_back(fmt::format(R"(what follows from "{}" on, which is taken for no part of the statement)",
                                        clipped(trim(*end), 40)));
}

}  // namespace judge
