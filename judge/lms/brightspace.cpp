// D2L Brightspace. A submission is "USER-FOLDER - [LOGIN - ]NAME - TIME", as a folder or followed by " - FILE". The
// export puts "#" before ids and in its last column, and "<Numeric MaxPoints:100>" after titles.

#include "base/text/unicode.h"
#include "lms/platform.h"

namespace judge {
namespace {

constexpr std::string_view english_suffix = " Points Grade";

// The spaces around a dash vary, so the time is found by its look: a year, and digits apart from that.
std::optional<Origin> brightspace_origin(const std::string& top) {
  static const std::regex start(R"(^(\d+)-\d+ ?- )");
  static const std::regex time(R"(.*\d\D.*\d.*)");
  static const std::regex year(R"((^|\D)20\d\d(\D|$))");
  std::smatch match;
  if (top.empty() || !is_digit(top.front()) || !std::regex_search(top, match, start)) return std::nullopt;
  Strings who;
  for (std::string_view rest = std::string_view(top).substr(static_cast<std::size_t>(match.length())); !rest.empty();) {
    const std::size_t dash = std::min(rest.find("- "), rest.size());
    const std::string part(trim(rest.substr(0, dash)));
    rest.remove_prefix(std::min(dash + 2, rest.size()));
    if (who.empty() || !std::regex_search(part, year) || !std::regex_match(part, time)) {
      who.push_back(part);
      continue;
    }
    Submitter submitter{match[1], who.back()};
    submitter.logins.assign(who.begin(), who.end() - 1);
    return Origin{.submitters = {submitter}, .name = std::string(rest), .time = part};
  }
  return std::nullopt;
}

Origins brightspace_names(const Listing& listing) {
  return by_top_name(listing, [](const std::string& top) {
    return top == "index.html" ? Origin{.is_record = true} : brightspace_origin(top);
  });
}

std::string brightspace_feedback(const std::string& upload, const std::string& /*id*/) {
  const std::optional<Origin> origin = brightspace_origin(upload);
  if (!origin) return {};
  return origin->name.empty() ? upload + "/feedback.html"
                              : upload.substr(0, upload.size() - origin->name.size()) + "feedback.html";
}

// What precedes the words for "Points Grade", in whatever language, is the title.
std::map<Column, std::string> brightspace_titles(const Table& table, const RosterClues& clues) {
  std::map<Column, std::string> titles;
  for (Column column = 0; column < table.header.cells.size(); ++column) {
    const std::string heading = table.heading(column);
    if (const std::size_t suffix = lower(heading).rfind(lower(english_suffix)); suffix != std::string::npos) {
      titles[column] = heading.substr(0, suffix);
    } else if (heading.ends_with('>') && contains(heading, ":")) {
      const bool is_wanted = case_folded(heading).starts_with(case_folded(clues.column) + " ");
      titles[column] = is_wanted ? clues.column : trim(heading.substr(0, heading.rfind('<')));
    }
  }
  return titles;
}

std::optional<Roster> brightspace_roster(const Table& table, const RosterClues& clues) {
  const auto is_mark = [](const std::string& cell) { return cell == "#"; };
  const std::vector<Column> marks = table.columns_where([&](Column column) { return table.all(column, is_mark); });
  const bool is_header =
      std::ranges::count_if(table.header.cells, [](const std::string& cell) { return !cell.empty(); }) > 2;
  if (!table.column({"orgdefinedid", "end-of-line indicator"}) &&
      (marks.empty() || table.header.cell(marks.back()).empty() || !is_header))
    return std::nullopt;

  const std::map<Column, std::string> titles = brightspace_titles(table, clues);
  RosterColumns columns{.names = columns_headed(table, {"first name", "last name"}),
                        .grade = grade_column(table, titles, clues)};
  for (const char* heading : {"OrgDefinedId", "Username"}) {
    if (const auto column = table.column({heading})) columns.before_grade.push_back({heading, column});
  }
  const bool in_english = !columns.names.empty() && !columns.before_grade.empty();
  std::vector<Column> addresses;
  for (Column column = 0; column < table.header.cells.size(); ++column) {
    const auto has_mark = [](const std::string& cell) { return cell.size() > 1 && cell.starts_with('#'); };
    if (titles.contains(column) || has(marks, column) || table.column({"orgdefinedid"}) == column ||
        table.column({"username"}) == column)
      continue;
    if (table.count(column, has_mark) > 0) {
      columns.before_grade.push_back({table.header.cell(column), column});
    } else if (table.count(column, [](const std::string& cell) { return contains(cell, "@"); }) > 0) {
      addresses.push_back(column);
    } else if (!in_english && columns.names.size() < 2 && !has(columns.names, column) &&
               (titles.empty() || column < titles.begin()->first)) {
      columns.names.insert(columns.names.begin(), column);  // The last name comes first.
    }
  }
  if (columns.before_grade.empty()) return std::nullopt;
  for (const auto& id : columns.before_grade) columns.ids.push_back(*id.copied);
  append(columns.ids, addresses);
  columns.group = table.column({"group", "group name", "team"});

  const std::string heading = table.header.cell(columns.grade);
  const std::size_t bracket = std::min(heading.rfind('<'), heading.size());
  columns.grade_heading = columns.grade ? trim(heading.substr(0, bracket)) : clues.column + std::string(english_suffix);
  columns.after_grade = {
      {marks.empty() ? "End-of-Line Indicator" : table.header.cell(marks.back()), std::nullopt, "#"}};
  Roster roster = roster_from(table, Platform::brightspace, columns);
  if (const std::size_t colon = heading.find(':', bracket); colon != std::string::npos)
    roster.most_points = number_in(heading.substr(colon + 1));
  return roster;
}

}  // namespace

const PlatformFormat& brightspace_format() {
  static constexpr PlatformFormat format{Platform::brightspace, "Brightspace",      true,
                                         brightspace_names,     brightspace_roster, brightspace_feedback};
  return format;
}

}  // namespace judge
