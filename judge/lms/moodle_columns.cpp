#include "lms/moodle_columns.h"

#include <regex>

#include "base/error.h"
#include "base/text/unicode.h"
#include "lms/platform.h"

namespace judge {
namespace {

bool is_filled(const std::string& cell) { return !cell.empty(); }

// Not a status that ends in a date, nor a number such as an id.
bool is_date(const std::string& cell) {
  return has_year(cell) && contains(cell, " ") && !contains(cell, " - ") &&
         cell.find_first_of(":.h") != std::string::npos;
}

// Of a heading such as "Last modified (grade)".
std::string in_brackets(const std::string& heading) {
  const std::size_t open = heading.rfind('(');
  return open != std::string::npos && heading.ends_with(')') ? folded(heading.substr(open)) : "";
}

std::optional<Column> identifier_column(const Table& table, const RosterClues& clues) {
  for (Column column = 0; column < table.header.cells.size() && !table.rows.empty(); ++column) {
    const std::string word = participant_in(table.rows.front().cell(column)).first;
    const auto fits = [&](const std::string& cell) { return participant_in(cell).first == word; };
    const bool may_be_it = column == 0 || table.column({"identifier"}) == column;
    if (!may_be_it || word.empty() || fits(table.header.cell(column))) continue;
    const auto odd = std::ranges::find_if(table.rows, [&](const CsvRow& row) { return !fits(row.cell(column)); });
    if (odd == table.rows.end()) return column;
    // Taken for a plain table, it would lose its times and deadlines.
    const auto is_shared = [&](const std::string& cell) { return clues.ids.contains(participant_in(cell).second); };
    if (clues.platform == Platform::moodle && table.count(column, is_shared) > 0)
      throw InputError({table.file, odd->line}, "this row of the worksheet is no participant's", "remove it");
  }
  return std::nullopt;
}

// The last column that gives every student the same number, or the same list of a scale's labels.
std::optional<Column> maximum_column(const Table& table, Column end) {
  for (Column column = end; column-- > 2;) {
    const std::string first = table.rows.front().cell(column);
    const bool is_number = first.find_first_not_of("0123456789.,") == std::string::npos && number_in(first);
    if ((is_number || contains(first, "\n")) &&
        table.all(column, [&](const std::string& cell) { return cell == first; }))
      return column;
  }
  return std::nullopt;
}

void find_grade_and_times(const Table& table, const RosterClues& clues, MoodleColumns& columns) {
  const std::vector<Column> times = table.columns_where([&](Column column) {
    const auto is_dash = [](const std::string& cell) { return cell == "-"; };
    return column != columns.identifier &&
           table.all(column, [&](const std::string& cell) { return is_dash(cell) || is_date(cell); });
  });
  std::vector<Column> modified =
      table.columns_where([&](Column column) { return !in_brackets(table.heading(column)).empty(); });
  if (modified.size() > 2) std::erase_if(modified, [&](Column column) { return !has(times, column); });
  columns.grade = table.column({"grade"});
  for (const Column column : modified) {
    if (const auto named = table.column({in_brackets(table.heading(column))});
        named && (!columns.grade || named == columns.grade))
      std::tie(columns.grade, columns.graded) = std::pair(named, column);
  }
  if (!columns.grade) columns.grade = table.column({clues.column});
  columns.most = table.column({"maximum grade", "scale"});
  if (!columns.most)
    columns.most = maximum_column(
        table, columns.grade ? std::min(*columns.grade + 2, table.header.cells.size()) : table.header.cells.size());
  if (columns.grade && columns.most < columns.grade && !table.column({"maximum grade", "scale"})) columns.most.reset();
  if (!columns.grade && columns.most) columns.grade = *columns.most - 1;

  if (modified.empty() && columns.grade)
    std::ranges::copy_if(times, std::back_inserter(modified), [&](Column column) { return column > *columns.grade; });
  if (!columns.graded) columns.graded = table.column({"last modified (grade)"});
  if (!columns.graded && !modified.empty() && table.column({"last modified (submission)"}) != modified.back())
    columns.graded = modified.back();
  std::erase(modified, columns.graded.value_or(columns.identifier));
  if (!modified.empty()) columns.submitted = modified.front();
  columns.changeable = table.column({"grade can be changed"});
  if (!columns.changeable && columns.most && columns.submitted > *columns.most + 1)
    columns.changeable = *columns.submitted - 1;
}

// With any override, three columns of dates follow the status, and the middle one is the deadline.
std::optional<Column> due_column(const Table& table, Column end) {
  if (const auto headed = table.column({"due date"})) return headed;
  const auto fits = [&](Column column) {
    return table.all(column, [](const std::string& cell) { return cell.empty() || cell == "-" || is_date(cell); });
  };
  for (Column column = 2; column + 2 < end; ++column) {
    if (!fits(column) || !fits(column + 1) || !fits(column + 2) || !table.all(column - 1, is_filled)) continue;
    if (table.count(column, is_date) + table.count(column + 1, is_date) + table.count(column + 2, is_date) > 0)
      return column + 1;
  }
  return std::nullopt;
}

void find_status_and_people(const Table& table, const RosterClues& clues, MoodleColumns& columns) {
  const Column end = columns.grade.value_or(table.header.cells.size());
  columns.name = table.column({"full name"});
  columns.due = due_column(table, end);
  columns.team = table.column({"group"});
  for (Column column = 2; column < end && !columns.team; ++column) {
    const bool has_team = table.count(column, [&](const std::string& cell) {
      return clues.names.contains(folded(cell)) || clues.names.contains(folded_as_in_moodle(cell));
    }) > 0;
    if (has_team && column != columns.name && column != columns.identifier) columns.team = column;
  }
  const auto is_address = [](const std::string& cell) { return contains(cell, "@"); };
  std::vector<Column> worded = table.columns_where([&](Column column) {
    return column > columns.identifier && column < columns.due.value_or(end) && column != columns.team &&
           column != columns.name && table.all(column, [&](const std::string& cell) {
             return is_filled(cell) && !is_address(cell) && !is_date(cell);
           });
  });
  const auto has_parts = [&](Column column) {
    return table.count(column, [](const std::string& cell) { return contains(cell, " - "); }) > 0;
  };
  const auto in_parts = std::find_if(worded.rbegin(), worded.rend(), has_parts);
  columns.status = table.column({"status"});
  if (!columns.status && !worded.empty())
    columns.status = in_parts != worded.rend() && *in_parts > 1 ? *in_parts : worded.back();
  if (!columns.name && columns.identifier == 0 && columns.status != 1U && end > 1) columns.name = 1;
  columns.logins = table.columns_where([&](Column column) {
    std::set<std::string> seen;
    const auto is_own = [&](const std::string& cell) {
      return cell.empty() || (!contains(cell, " ") && seen.insert(cell).second);
    };
    const bool is_user_field =
        column > columns.name.value_or(columns.identifier) && column < columns.status.value_or(0);
    return (is_user_field || (column < end && table.count(column, is_address) > 0)) && table.all(column, is_own);
  });
}

}  // namespace

std::pair<std::string, std::string> participant_in(const std::string& cell) {
  const std::size_t digits = cell.find_last_not_of("0123456789") + 1;
  if (digits < 2 || digits == cell.size()) return {};
  return {cell.substr(0, digits), cell.substr(digits)};
}

bool has_year(const std::string& text) {
  static const std::regex year(R"((^|\D)(14|20|25)\d\d(\D|$))");
  constexpr std::size_t longest = 400;
  return text.size() <= longest && std::regex_search(text, year);
}

std::optional<MoodleColumns> MoodleColumns::find(const Table& table, const RosterClues& clues) {
  const std::optional<Column> identifier = identifier_column(table, clues);
  if (!identifier || table.header.cell(identifier).empty()) return std::nullopt;
  MoodleColumns columns{.identifier = *identifier};
  find_grade_and_times(table, clues, columns);
  // Any table may have ids such as s1001. A worksheet also has its "last modified" columns.
  const auto is_shared = [&](const std::string& cell) { return clues.ids.contains(participant_in(cell).second); };
  const bool is_headed =
      !in_brackets(table.heading(columns.graded.value_or(0))).empty() || table.column({"last modified (submission)"});
  const bool is_shaped = columns.grade && columns.most && columns.graded;
  const bool shares_ids = clues.platform == Platform::moodle && table.count(*identifier, is_shared) > 0;
  if (!(is_headed && (table.column({"identifier"}) || (columns.grade && columns.submitted) || shares_ids)) &&
      !(is_shaped && (shares_ids || columns.submitted)))
    return std::nullopt;
  find_status_and_people(table, clues, columns);
  return columns;
}

}  // namespace judge
