// No platform: a folder, an archive or a file for each student, or the checkouts of a Git-based classroom. The roster
// is any table.

#include "base/text/unicode.h"
#include "lms/platform.h"

namespace judge {
namespace {

std::string owner_in(const Listing::File& file) {
  std::string top = top_and_rest(file.name).first;
  if (contains(file.name, "/")) return top;
  const fs::path stem = fs::path(top).stem();
  return lower_extension(stem) == ".tar" || (lower_extension(top) == ".txt" && file.may_hold_code) ? stem.stem() : stem;
}

// In a flat folder, "alice_sos.cpp" is alice's.
std::string without_problem(std::string owner, const Listing& listing) {
  for (const std::string& problem : listing.problem_ids) {
    for (const char separator : {'_', '-', ' ', '.'}) {
      if (owner.size() <= problem.size() + 1) continue;
      if (lower(owner).ends_with(separator + lower(problem))) return owner.substr(0, owner.size() - problem.size() - 1);
      if (lower(owner).starts_with(lower(problem) + separator)) return owner.substr(problem.size() + 1);
    }
  }
  return owner;
}

// A classroom names each checkout ASSIGNMENT-USERNAME, and both may hold hyphens. The prefix is the one that all
// share and that leaves the most names on the roster. One name alone shares nothing, unless its folder agrees.
std::string checkout_prefix(const Listing& listing, const Origins& origins) {
  std::set<std::string> owners;
  std::set<std::string> checkouts;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (!origins[i]) continue;
    if (listing.files[i].may_hold_code) owners.insert(origins[i]->submitters.front().id);
    if (origins[i]->name == ".git") checkouts.insert(origins[i]->submitters.front().id);
  }
  if (!checkouts.empty()) owners = std::move(checkouts);
  const auto known_after = [&](const std::string& prefix) {
    return std::ranges::count_if(
        owners, [&](const std::string& owner) { return listing.roster_mentions(owner.substr(prefix.size())); });
  };
  std::string best;
  for (const std::string& prefix : shared_prefixes(owners, "-_ ")) {
    const bool is_shared = owners.size() > 1 || folded(listing.wrapper).starts_with(folded(prefix) + "submissions");
    const std::ptrdiff_t known = is_shared ? known_after(prefix) : 0;
    if (known > known_after("") && known >= known_after(best)) best = prefix;
  }
  return best;
}

Origins plain_names(const Listing& listing) {
  Origins origins;
  for (const Listing::File& file : listing.files) {
    const auto [top, rest] = top_and_rest(file.name);
    const bool in_folder = contains(file.name, "/");
    const std::string owner = owner_in(file);
    const std::string id = in_folder || listing.roster_mentions(owner) ? owner : without_problem(owner, listing);
    // A loose README or PDF beside the students' files is not a student, unless the roster says so.
    const bool is_loose = !in_folder && (file.is_litter || (!file.may_hold_code && !listing.roster_mentions(id)));
    origins.push_back(top.empty() || top == ".." || is_loose
                          ? std::nullopt
                          : std::optional(Origin{.submitters = {{id}}, .name = in_folder ? rest : top}));
  }
  const std::string prefix = checkout_prefix(listing, origins);
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (listing.files[i].name == "scores.csv") origins[i] = Origin{.is_record = true};  // Classroom 50 writes it.
    if (!origins[i] || origins[i]->is_record) continue;
    std::string& id = origins[i]->submitters.front().id;
    if (id.starts_with(prefix)) id.erase(0, prefix.size());
  }
  return origins;
}

bool is_address(const std::string& cell) { return contains(cell, "@"); }

// Any other column may hold what the download calls a student. Numbers that are a platform's own would match by chance.
void add_shared_columns(const Table& table, const RosterClues& clues, RosterColumns& columns) {
  std::vector<Column> more = table.columns_where([&](Column column) { return table.count(column, is_address) > 0; });
  if (const auto shared = format_of(clues.platform).has_own_numbers ? std::nullopt : table.sharing_most(clues.ids)) {
    std::set<std::string> cells;
    const auto is_odd = [&](const std::string& cell) {
      return !cell.empty() && (!cells.insert(cell).second || contains(cell, " "));
    };
    const auto is_known = [&](const std::string& cell) { return clues.ids.contains(folded(bare_id(cell))); };
    if (table.count(*shared, is_odd) == 0 && table.count(*shared, is_known) * 2 > clues.ids.size())
      more.push_back(*shared);
  }
  for (const Column column : more) {
    if (!has(columns.ids, column) && !has(columns.names, column) && columns.group != column)
      columns.ids.push_back(column);
  }
}

// With no known heading: the column that has the download's names, or else the first one or two of plain words.
std::vector<Column> name_columns_by_shape(const Table& table, const RosterClues& clues, const RosterColumns& columns) {
  if (const auto shared = table.sharing_most(clues.names); shared && !has(columns.ids, *shared)) return {*shared};
  std::vector<Column> worded = table.columns_where([&](Column column) {
    const auto is_words = [](const std::string& cell) {
      return !cell.empty() && cell.find_first_of("0123456789@") == std::string::npos;
    };
    return !has(columns.ids, column) && columns.group != column && table.all(column, is_words);
  });
  const auto has_space = [](const std::string& cell) { return contains(cell, " "); };
  const bool is_whole = !worded.empty() && table.count(worded.front(), has_space) * 2 > table.rows.size();
  worded.resize(std::min<std::size_t>(worded.size(), is_whole ? 1 : 2));
  return worded;
}

std::optional<Roster> plain_roster(const Table& table, const RosterClues& clues) {
  if (table.header.cells.size() < 2 && !table.column({"id"})) return std::nullopt;
  RosterColumns columns{
      .ids = columns_headed(table, {"id", "student id", "sid", "student number", "id number", "github username",
                                    "username", "login", "email", "email address"}),
      .group = table.column({"group", "group name", "team", "gruppe", "groupe", "grupo", "groep"})};
  if (const auto name = table.column({"name", "full name", "student name", "student"})) columns.names = {*name};
  if (columns.names.empty())
    columns.names = columns_headed(table, {"first name", "given name", "last name", "surname", "family name"});
  if (columns.ids.empty()) columns.ids = columns_headed(table, {"student"});
  if (columns.ids.empty()) return std::nullopt;
  append(columns.ids, columns_headed(table, {"sis user id", "sis login id", "identifier", "roster identifier",
                                             "student repository name"}));
  add_shared_columns(table, clues, columns);
  if (columns.names.empty() && table.header.cells.size() <= columns.ids.size() + 2)
    columns.names = name_columns_by_shape(table, clues, columns);
  return roster_from(table, Platform::plain, columns);
}

}  // namespace

std::optional<Roster> read_table_by_its_ids(const Sheet& sheet, const RosterClues& clues) {
  if (sheet.rows.empty()) return std::nullopt;
  const auto filled = [](const CsvRow& row) {
    return std::ranges::count_if(row.cells, [](const std::string& cell) { return !trim(cell).empty(); });
  };
  const std::ptrdiff_t wanted = std::min<std::ptrdiff_t>(2, filled(sheet.rows.back()));
  const auto first = std::ranges::find_if(sheet.rows, [&](const CsvRow& row) { return filled(row) >= wanted; });
  Table table{sheet.file, *first, {first, sheet.rows.end()}};

  // A folder may go by a student's name as well as by their id.
  RosterClues widened = clues;
  if (clues.platform == Platform::plain) widened.names = clues.ids;
  const std::optional<Column> shared =
      format_of(clues.platform).has_own_numbers ? std::nullopt : table.sharing_most(clues.ids);
  const std::optional<Column> named = table.sharing_most(widened.names);
  if (!shared && !named) return std::nullopt;
  const auto is_spaceless = [](const std::string& cell) { return !cell.empty() && !contains(cell, " "); };
  const auto has_digit = [](const std::string& cell) { return std::ranges::any_of(cell, is_digit); };
  const bool has_header = std::ranges::none_of(first->cells, [&](const std::string& cell) {
    return has_digit(cell) || is_address(cell) || clues.ids.contains(folded(cell)) ||
           clues.names.contains(folded(cell));
  });
  if (has_header) table.rows = table.rows.subspan(1);

  const std::vector<Column> numbered = table.columns_where([&](Column column) {
    std::set<std::string> seen;
    return table.all(column, [&](const std::string& cell) {
      return is_spaceless(cell) && has_digit(cell) && seen.insert(cell).second;
    });
  });
  const Column id_column = shared.value_or(0);
  const bool shares_ids = shared && table.all(id_column, is_spaceless);
  RosterColumns columns{.ids = {shares_ids ? id_column : (numbered.empty() ? named.value_or(0) : numbered.front())}};
  columns.names = !shares_ids && named ? std::vector{*named} : name_columns_by_shape(table, clues, columns);
  add_shared_columns(table, clues, columns);
  return roster_from(table, Platform::plain, columns);
}

const PlatformFormat& plain_format() {
  static constexpr PlatformFormat format{Platform::plain, "plain folders", false, plain_names, plain_roster};
  return format;
}

}  // namespace judge
