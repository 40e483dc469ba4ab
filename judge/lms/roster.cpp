#include "lms/roster.h"

#include "base/error.h"
#include "base/text/unicode.h"
#include "lms/platform.h"

namespace judge {
namespace {

constexpr std::size_t most_title_rows = 20;

RosterEntry entry_from(const Table& table, const CsvRow& row, const RosterColumns& columns) {
  RosterEntry entry{.group = row.cell(columns.group), .grade = row.cell(columns.grade)};
  for (const Column column : columns.names) entry.name = trim(entry.name + " " + row.cell(column));
  for (const Column column : columns.ids) {
    const std::string id = bare_id(row.cell(column));
    if (contains(lower(id), "e+") && parse_number<double>(replace_all(id, ",", "."))) {
      throw InputError({table.file, row.line}, {R"(a spreadsheet has turned an id into "{}")", id},
                       "export the roster again, and do not save it from the spreadsheet");
    }
    if (!id.empty()) (entry.id.empty() ? entry.id : entry.aliases.emplace_back()) = id;
  }
  if (entry.id.empty()) throw InputError({table.file, row.line}, "this row has no id", "fill it in or remove the row");
  if (!row.cell(table.header.cells.size()).empty())
    throw InputError({table.file, row.line}, "this row has more cells than the header",
                     "put quotes around a name that holds the separator");
  if (columns.before_grade.empty()) return entry;
  const auto add = [&](const std::vector<RosterColumns::Uploaded>& uploaded) {
    for (const auto& column : uploaded)
      entry.upload_cells.push_back(column.copied ? row.cell(column.copied) : column.text);
  };
  add(columns.before_grade);
  entry.upload_cells.emplace_back();
  add(columns.after_grade);
  return entry;
}

// The header may follow title rows. Each way of reading is tried on every row that could be it.
template <typename Read>
std::optional<Roster> below_any_row(const Sheet& sheet, Read read) {
  for (std::size_t i = 0; i < std::min(sheet.rows.size(), most_title_rows); ++i) {
    if (std::optional<Roster> roster = read(Table{sheet.file, sheet.rows[i], std::span(sheet.rows).subspan(i + 1)}))
      return roster;
  }
  return std::nullopt;
}

std::optional<Roster> recognise_roster(const Sheet& sheet, const RosterClues& clues) {
  std::vector<const PlatformFormat*> formats = platform_formats();
  std::stable_partition(formats.begin(), formats.end(), [&](const PlatformFormat* format) {
    return format->platform == clues.platform && format->platform != Platform::plain;
  });
  for (const PlatformFormat* format : formats) {
    if (format->read_roster == nullptr) continue;
    if (auto roster = below_any_row(sheet, [&](const Table& table) { return format->read_roster(table, clues); }))
      return roster;
  }
  return read_table_by_its_ids(sheet, clues);
}

}  // namespace

Roster Roster::read(const Sheet& sheet, const RosterClues& clues) {
  std::optional<Roster> roster = recognise_roster(sheet, clues);
  if (!roster && sheet.fault) throw InputError(*sheet.fault);
  if (!roster) {
    throw InputError(sheet.file, "no header row is recognised, and no column holds the ids or names of the download",
                     R"(use the platform's gradebook export as it came, or the columns "id" and "name")");
  }
  const auto has_foreign_name = [](const RosterEntry& entry) { return !is_ascii(entry.id + entry.name); };
  if (!sheet.guessed.empty() && std::ranges::any_of(roster->entries, has_foreign_name)) {
    roster->notices.push_back(
        fmt::format(R"({} is not Unicode, and its names were read as {}; if they look wrong, set "encoding")",
                    sheet.file.filename().string(), sheet.guessed));
  }
  return std::move(*roster);
}

Roster roster_from(const Table& table, Platform platform, const RosterColumns& columns) {
  Roster roster{.file = table.file, .platform = platform};
  if (table.rows.empty())
    throw InputError({table.file, table.header.line}, "there are no students below this header",
                     "export the roster again");
  std::map<std::string, int> lines;
  const std::vector<Column> section = columns_headed(table, {"section"});
  for (const CsvRow& row : table.rows) {
    RosterEntry& entry = roster.entries.emplace_back(entry_from(table, row, columns));
    if (!section.empty()) entry.section = trim(row.cell(section.front()));
    if (const auto [earlier, is_new] = lines.emplace(case_folded(entry.id), row.line); !is_new) {
      throw InputError({table.file, row.line}, {R"(the id "{}" is on line {} too)", entry.id, earlier->second},
                       "keep one row for each student");
    }
  }
  if (columns.before_grade.empty()) return roster;
  Strings& header = roster.upload.head.emplace_back();
  for (const auto& column : columns.before_grade) header.push_back(column.heading);
  roster.upload.grade_column = header.size();
  roster.upload.platform = platform;
  if (columns.comment) roster.upload.comment_column = header.size() + 1 + *columns.comment;
  header.push_back(columns.grade_heading);
  for (const auto& column : columns.after_grade) header.push_back(column.heading);
  if (!columns.grade && !columns.grade_heading.empty()) {
    roster.notices.push_back(fmt::format(R"({} has no grade columns, so {} will offer "{}" as a new one)",
                                         table.file.filename().string(), name_of(platform), columns.grade_heading));
  }
  return roster;
}

std::vector<Column> columns_headed(const Table& table, const Strings& headings) {
  std::vector<Column> found;
  for (const std::string& heading : headings) {
    if (const std::optional<Column> column = table.column({heading}); column && !has(found, *column))
      found.push_back(*column);
  }
  return found;
}

std::optional<Column> grade_column(const Table& table, const std::map<Column, std::string>& titles,
                                   const RosterClues& clues) {
  if (clues.column.empty()) return std::nullopt;
  const Strings wanted = words_of(case_folded(clues.column));
  const std::vector<Column> found = table.columns_where([&](Column column) {
    return words_of(case_folded(table.heading(column))) == wanted ||
           (titles.contains(column) && words_of(case_folded(titles.at(column))) == wanted);
  });
  if (found.size() > 1) {
    throw InputError(clues.column_place,
                     {R"({} has {} columns called "{}")", table.file.string(), found.size(), clues.column},
                     {R"(set "column" to the whole heading of one, as in "{}")", table.header.cell(found.front())});
  }
  if (found.size() == 1) return found.front();
  if (titles.empty() || clues.may_lack_column) return std::nullopt;
  Strings known;
  for (const auto& [column, title] : titles) known.push_back(title);
  throw InputError(clues.column_place, {R"({} has no grade column "{}")", table.file.string(), clues.column},
                   {R"(set "column": {})", suggestion(clues.column, known)});
}

}  // namespace judge
