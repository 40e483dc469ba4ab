#include "course/roster_import.h"

#include "base/log.h"
#include "base/text/unicode.h"
#include "course/store/changes.h"
#include "course/store/server_folder.h"

namespace judge {
namespace {

using Names = std::map<std::string, std::string>;  // By id.

std::string listed_briefly(const std::string& title, Strings people) {
  constexpr std::size_t most_named = 50;
  const std::size_t count = people.size();
  people.resize(std::min(count, most_named));
  return count == 0
             ? ""
             : fmt::format(" {} {}: {}{}.", count, title, join(people, "; "), count > most_named ? "; and more" : "");
}

void add_entries(const Roster& roster, Names& names, Names& ids_by_login) {
  for (const RosterEntry& entry : roster.entries) {
    names.emplace(entry.id, entry.name);
    ids_by_login[entry.id] = entry.id;
    for (const std::string& alias : entry.aliases) ids_by_login.emplace(alias, entry.id);
  }
}

// One whose old id is now an alias has stayed.
Names listed_names(Database& database, const std::string& course, const Names& ids) {
  Names names;
  for (Query rows =
           database.query("SELECT id, name FROM roster_names WHERE course = ? AND is_listed AND login = id", course);
       rows.next();)
    names.emplace(ids.contains(rows.text(0)) ? ids.at(rows.text(0)) : rows.text(0), rows.text(1));
  return names;
}

std::string difference_between(const Names& before, const Names& after) {
  const auto shown = [](const auto& person) { return fmt::format("{} ({})", person.second, person.first); };
  std::multimap<std::string, std::string> joined_by_name;
  Strings joined;
  Strings left;
  Strings same;
  Strings renamed;
  for (const auto& person : after) {
    if (before.contains(person.first)) continue;
    joined.push_back(shown(person));
    if (!before.empty()) joined_by_name.emplace(name_in_any_order(person.second), person.first);
  }
  for (const auto& person : before) {
    if (const auto kept = after.find(person.first); kept != after.end()) {
      if (!names_can_agree(person.second, kept->second)) renamed.push_back(shown(person) + " to " + kept->second);
      continue;
    }
    left.push_back(shown(person));
    const auto namesake = joined_by_name.find(name_in_any_order(person.second));
    if (!person.second.empty() && namesake != joined_by_name.end())
      same.push_back(shown(person) + " and " + namesake->second);
  }
  return listed_briefly("changed name, and an id keeps its work and its link", renamed) +
         listed_briefly("joined", joined) + listed_briefly("left", left) +
         listed_briefly("could be the same person", same);
}

}  // namespace

void import_rosters(Database& database, const std::string& course, std::span<const ClassList* const> lists) {
  Names after;
  Names ids;  // By login.
  std::set<fs::path> files;
  for (const ClassList* list : lists) {
    if (list->roster() != nullptr && files.insert(list->roster()->file).second)
      add_entries(*list->roster(), after, ids);
  }
  Hasher hasher;
  for (const auto& [login, id] : ids) hasher.add(login).add(id).add(after.at(id));
  const Digest digest = hasher.digest();
  if (ids.empty() || setting(database, "roster of " + course) == digest) return;
  database.write([&] {
    const Names before = listed_names(database, course, ids);
    database.run("UPDATE roster_names SET is_listed = 0 WHERE course = ?", course);
    for (const auto& [login, id] : ids)
      database.run("REPLACE INTO roster_names VALUES (?, ?, ?, ?, 1)", course, login, id, after.at(id));
    set_setting(database, "roster of " + course, digest);
    const std::string difference(trim(difference_between(before, after)));
    if (before.empty() || difference.empty()) return;
    add_change(database, {.author = "The roster", .kind = Change::Kind::roster, .value = difference, .course = course});
    log_warning("the roster has changed: " + difference);
  });
}

std::string last_name_of(Database& database, const std::string& course, const std::string& login) {
  Query rows = database.query("SELECT name FROM roster_names WHERE course = ? AND login = ?", course, login);
  return rows.next() ? rows.text(0) : "";
}

std::string name_in_any_order(const std::string& name) {
  Strings words = words_of(replace_all(name, ",", " "));
  for (std::string& word : words) word = folded(word);
  std::ranges::sort(words);
  return join(words, " ");
}

std::string roster_difference(Database& database, const std::string& course, const Roster& roster) {
  Names after;
  Names ids;
  add_entries(roster, after, ids);
  return std::string(trim(difference_between(listed_names(database, course, ids), after)));
}

void note_name(Database& database, const std::string& course, const std::string& login, const std::string& name) {
  database.run(
      "INSERT INTO roster_names VALUES (?1, ?2, ?2, ?3, 0) ON CONFLICT DO UPDATE SET name = ?3 WHERE NOT is_listed",
      course, login, name);
}

bool names_can_agree(const std::string& one, const std::string& other) {
  const Strings words = words_of(name_in_any_order(without_accents(one)));
  const Strings others = words_of(name_in_any_order(without_accents(other)));
  const auto is_within = [](const Strings& part, const Strings& whole) { return std::ranges::includes(whole, part); };
  return is_within(words, others) || is_within(others, words);
}

}  // namespace judge
