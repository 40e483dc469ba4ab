// Canvas. The download is flat: NAME_[LATE_]USERID_FILEID_FILE. The export has a column "Title (id)" for each
// assignment.

#include "base/text/unicode.h"
#include "lms/platform.h"

namespace judge {
namespace {

std::optional<Origin> canvas_origin(const std::string& top) {
  static const std::regex anonymous(R"((LATE_)?(anon_[A-Za-z0-9]{5})_(?:\d{1,18}_(.+)|((?:text|link)\.html)))");
  static const std::regex named(R"(([^ ]*?)(_LATE|_late)?_(\d+)_(?:\d{1,18}_(.+)|((?:text|link)\.html)))");
  if (std::smatch match; std::regex_match(top, match, anonymous)) {
    return Origin{.submitters = {{.id = match[2], .is_anonymous = true}},
                  .name = match.str(3) + match.str(4),
                  .marked_late = match[1].matched};
  }
  std::smatch match;
  if (!std::regex_match(top, match, named)) return std::nullopt;
  return Origin{
      .submitters = {{match[3], match[1]}}, .name = match.str(4) + match.str(5), .marked_late = match[2].matched};
}

// Names such as ann_2026_03_sum.py fit the pattern too, but there one number goes with several names.
Origins canvas_names(const Listing& listing) {
  Origins origins = by_top_name(listing, canvas_origin);
  std::map<std::string, std::string> names;
  bool has_loose_file = false;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (!origins[i]) continue;
    const Submitter& who = origins[i]->submitters.front();
    if (names.emplace(who.id, who.name).first->second != who.name) return Origins(origins.size());
    has_loose_file |= !contains(listing.files[i].name, "/");
  }
  return has_loose_file || names.size() > 1 ? origins : Origins(origins.size());
}

// Canvas matches by the two numbers, and shows the file under the name of the student's own. It takes an entry whose
// last part starts with "link" for a handed-in address, and drops it.
std::string canvas_feedback(const std::string& upload, const std::string& /*id*/) {
  const std::optional<Origin> origin = canvas_origin(upload);
  if (!origin || origin->name == "text.html" || origin->name == "link.html") return {};
  const std::size_t last_part = upload.rfind('_') + 1;
  return upload.substr(last_part).starts_with("link")
             ? upload.substr(0, last_part) + "feedback-" + upload.substr(last_part)
             : upload;
}

std::map<Column, std::string> canvas_titles(const Table& table) {
  std::map<Column, std::string> titles;
  for (Column column = 0; column < table.header.cells.size(); ++column) {
    const std::string heading = table.heading(column);
    const std::size_t bracket = heading.rfind('(');
    if (bracket != std::string::npos && bracket > 0 && heading.ends_with(')') &&
        is_digits(heading.substr(bracket + 1, heading.size() - bracket - 2)))
      titles[column] = trim(heading.substr(0, bracket));
  }
  return titles;
}

// By its place, the id follows the name, which takes one column or two.
std::optional<Column> canvas_id_by_shape(const Table& table, const RosterClues& clues, Column first_grade) {
  for (Column column = 1; column <= 2 && column + 1 < first_grade && !table.rows.empty(); ++column) {
    const bool has_points_row = table.rows.front().cell(column).empty();
    const bool is_numbered = is_digits(bare_id(table.rows.back().cell(column)));
    if (is_numbered && (has_points_row || clues.platform == Platform::canvas)) return column;
  }
  return std::nullopt;
}

std::optional<Roster> canvas_roster(const Table& table, const RosterClues& clues) {
  const std::map<Column, std::string> titles = canvas_titles(table);
  const bool in_english = table.column({"student", "last name"}) && table.column({"id"}) && table.column({"section"});
  if (!in_english && titles.empty()) return std::nullopt;
  const std::optional<Column> id =
      in_english ? table.column({"id"}) : canvas_id_by_shape(table, clues, titles.begin()->first);
  if (!id) return std::nullopt;

  RosterColumns columns{.ids = {*id}, .grade = grade_column(table, titles, clues)};
  if (in_english) {
    append(columns.ids, columns_headed(table, {"sis user id", "sis login id", "integration id", "email"}));
    columns.names = table.column({"student"}) ? columns_headed(table, {"student"})
                                              : columns_headed(table, {"first name", "last name"});
    for (const char* heading : {"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section"}) {
      if (const auto column = table.column({heading})) columns.before_grade.push_back({heading, column});
    }
  } else {
    const Column section = titles.begin()->first - 1;
    for (Column column = *id; column-- > 0;) columns.names.push_back(column);
    for (Column column = *id + 1; column < std::min(section, *id + 3); ++column) columns.ids.push_back(column);
    for (Column column = 0; column <= section; ++column)
      columns.before_grade.push_back({table.header.cell(column), column});
  }
  columns.group = table.column({"group", "group name", "team"});
  columns.grade_heading = columns.grade ? table.header.cell(columns.grade) : clues.column;

  // Above the students are the points possible, and perhaps the posting policy. Neither row has an id.
  Table students = table;
  std::optional<double> most_points;
  const auto is_about_columns = [&](const CsvRow& row) {
    const std::string name = row.cell(columns.names.back());
    return row.cell(id).empty() &&
           (name.empty() || !in_english || contains(folded(join(row.cells, "")), "pointspossible"));
  };
  for (; !students.rows.empty() && is_about_columns(students.rows.front()); students.rows = students.rows.subspan(1)) {
    if (const auto points = number_in(students.rows.front().cell(columns.grade))) most_points = points;
  }
  Roster roster = roster_from(students, Platform::canvas, columns);
  roster.most_points = most_points;
  return roster;
}

}  // namespace

const PlatformFormat& canvas_format() {
  static constexpr PlatformFormat format{Platform::canvas, "Canvas",      true,
                                         canvas_names,     canvas_roster, canvas_feedback};
  return format;
}

}  // namespace judge
