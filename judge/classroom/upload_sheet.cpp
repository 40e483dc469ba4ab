#include "classroom/upload_sheet.h"

#include "base/unicode.h"

namespace judge {
namespace {

// A grade column's title without what the platform adds to it; empty if it is not a grade column.
std::string title_of(const std::string& heading, Platform platform) {
  const std::string_view mark =
      platform == Platform::canvas ? " (" : (platform == Platform::blackboard ? " [" : " points grade");
  const std::size_t at = lower(heading).rfind(mark);
  return at == std::string::npos ? "" : heading.substr(0, at);
}

std::optional<std::size_t> find_grade_column(const Assignment& assignment, const Roster& roster) {
  const bool moodle = roster.platform == Platform::moodle;
  if (const auto named = roster.column({"grade", "bewertung", "note", "calificación", "valutazione", "nota", "cijfer"});
      moodle && named)
    return named;
  const std::string wanted = normalised(assignment.column.empty() ? assignment.name : assignment.column);
  Strings titles;
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < roster.header.cells.size(); ++i) {
    const std::string heading = roster.heading(i);
    const std::string title = moodle ? heading : title_of(heading, roster.platform);
    if (!title.empty()) titles.push_back(title);
    if (same_ignoring_case(heading, wanted) || (!title.empty() && words_of(lower(title)) == words_of(lower(wanted))))
      found.push_back(i);
  }
  const Yaml& place = assignment.file[assignment.column.empty() ? "roster" : "column"];
  if (found.size() > 1)
    place.fail(R"({} has {} columns called "{}"; set "column" to the whole heading of one, as in "{}")",
               roster.file.string(), found.size(), wanted, roster.header.cell(found.front()));
  if (found.size() == 1) return found.front();
  if (titles.empty()) return std::nullopt;
  place.fail(R"({} has no grade column "{}"; set "column": {})", roster.file.string(), wanted,
             suggestion(wanted, titles));
}

// The most that the platform takes in that column, if the export says.
std::optional<double> column_maximum(const Roster& roster, std::size_t column) {
  std::string text = roster.points_possible.cell(column);
  if (roster.platform == Platform::moodle)
    text = roster.entries.front().row.cell(roster.column({"maximum grade", "bestwertung", "note maximale"}));
  const std::string heading = lower(roster.header.cell(column));
  for (const std::string_view mark : {"total pts:", "maxpoints:"}) {
    if (const std::size_t at = heading.find(mark); at != std::string::npos)
      text = trim(heading.substr(at + mark.size()));
  }
  return parse_number<double>(replace_all(text.substr(0, text.find_first_not_of("0123456789.,")), ",", "."));
}

// In the spelling and order that the importer wants.
Strings needed_headings(Platform platform) {
  switch (platform) {
    case Platform::canvas: return {"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section"};
    case Platform::blackboard: return {"Last Name", "First Name", "Username"};
    case Platform::brightspace: return {"OrgDefinedId", "Username"};
    default: return {};
  }
}

}  // namespace

UploadLayout::UploadLayout(const Assignment& assignment, Gradebook& book) {
  if (!assignment.roster || assignment.roster->platform == Platform::plain) return;
  const Roster& roster = *assignment.roster;
  platform_ = roster.platform;
  const std::optional<std::size_t> grade = grade_ = find_grade_column(assignment, roster);
  Strings header;
  const auto add = [&](std::optional<std::size_t> column, const std::string& heading) {
    columns_.push_back(column);
    header.push_back(heading);
  };
  for (const std::string& heading : needed_headings(platform_)) {
    if (const auto column = roster.column({heading})) add(column, heading);
  }
  if (platform_ == Platform::moodle) add(roster.identifier_column(), roster.header.cell(roster.identifier_column()));
  if (const auto name = roster.column({"full name"}); name && platform_ == Platform::moodle)
    add(name, roster.header.cell(name));

  const std::string title =
      grade ? roster.header.cell(grade) : (assignment.column.empty() ? assignment.name : assignment.column);
  book.upload = {.grade_column = header.size(), .quote_all = platform_ == Platform::blackboard};
  add(std::nullopt,
      platform_ == Platform::brightspace ? (grade ? title_of(title, platform_) : title) + " Points Grade" : title);
  if (platform_ == Platform::brightspace) add(std::nullopt, "End-of-Line Indicator");
  for (std::size_t i = 0; platform_ == Platform::moodle && i < roster.header.cells.size(); ++i) {
    if (lower(roster.heading(i)).ends_with("(" + lower(title) + ")"))
      add(i, roster.header.cell(i));  // Last modified (grade)
  }
  book.upload.head = {header};

  if (!grade)
    book.notices.push_back(fmt::format(R"({} has no grade columns, so {} will offer "{}" as a new one)",
                                       roster.file.filename().string(), name_of(platform_), title));
  if (const auto most = grade ? column_maximum(roster, *grade) : std::nullopt;
      most && points_text(most) != points_text(assignment.total_points())) {
    book.attention.push_back(
        {.reason = fmt::format(
             R"(the problems add up to {} points, but the column "{}" is out of {}; make them agree before you upload)",
             points_text(assignment.total_points()), title, points_text(most))});
  }
}

Strings UploadLayout::cells_for(const RosterEntry& entry) const {
  Strings cells;
  for (const std::optional<std::size_t> column : columns_) cells.push_back(entry.row.cell(column));
  if (platform_ == Platform::brightspace) cells.back() = "#";
  return cells;
}

}  // namespace judge
