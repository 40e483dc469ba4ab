#include "classroom/directory.h"

#include "base/unicode.h"

namespace judge {
namespace {

// Spreadsheets drop leading zeros, so ids are also filed without them.
std::string without_zeros(const std::string& id) {
  return "0:" + id.substr(std::min(id.find_first_not_of('0'), id.size()));
}

// "Doe, Jane" and "Jane Doe", each run together both ways round.
Strings name_forms(const std::string& name) {
  Strings words = words_of(replace_all(name, ",", " "));
  Strings forms;
  for (std::size_t turn = 0; turn < words.size(); ++turn) {
    if (std::string form = folded(join(words, "")); !form.empty() && !has(forms, form))
      forms.push_back(std::move(form));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return forms;
}

std::vector<std::size_t> look_up(const std::map<std::string, std::vector<std::size_t>>& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() ? std::vector<std::size_t>{} : found->second;
}

}  // namespace

Directory::Directory(const std::optional<Roster>& roster) {
  if (!roster) return;
  roster_platform_ = roster->platform;
  for (const RosterEntry& entry : roster->entries) {
    const auto file_under = [index = people_.size()](Index& table, const Strings& keys) {
      for (const std::string& key : keys) {
        if (!has(table[key], index)) table[key].push_back(index);
      }
    };
    file_under(ids_, {lower(entry.id), without_zeros(entry.id)});
    for (const std::string& alias : entry.aliases) file_under(aliases_, {lower(alias), without_zeros(alias)});
    file_under(names_, name_forms(entry.name));
    if (!folded(entry.group).empty()) file_under(groups_, {folded(entry.group)});
    people_.push_back({entry.id, entry.name, &entry});
  }
}

void Directory::expect(const Submitter& submitter) {
  Strings& ids = ids_by_name_[folded(submitter.name)];
  if (!submitter.name.empty() && !has(ids, submitter.id)) ids.push_back(submitter.id);
}

std::vector<std::size_t> Directory::by_id(const std::string& id, bool aliases_too) const {
  for (const std::string& key : {lower(id), without_zeros(id)}) {
    for (const Index* index : {&ids_, aliases_too ? &aliases_ : &ids_}) {
      if (std::vector<std::size_t> found = look_up(*index, key); !found.empty() && !id.empty()) return found;
    }
  }
  return {};
}

std::vector<std::size_t> Directory::by_name(const std::string& name) const { return look_up(names_, folded(name)); }

std::vector<std::size_t> Directory::by_ids(const Submitter& submitter, Platform platform) const {
  // These three put numbers of their own in the download, which could equal someone else's student number.
  const bool own_numbers =
      platform == Platform::canvas || platform == Platform::moodle || platform == Platform::brightspace;
  const bool comparable = !own_numbers || roster_platform_ == Platform::plain ||
                          (roster_platform_ == platform && platform != Platform::brightspace);
  std::vector<std::size_t> found = comparable ? by_id(submitter.id, !own_numbers) : std::vector<std::size_t>{};
  Strings aliases = submitter.aliases;
  if (const Strings words = words_of(submitter.name); platform == Platform::brightspace && words.size() > 2)
    aliases.push_back(words.front());
  for (const std::string& alias : aliases) {
    if (found.empty()) found = by_id(alias, true);
  }
  // GitHub Classroom names a checkout ASSIGNMENT-USERNAME.
  for (std::size_t dash = 0;
       platform == Platform::plain && found.empty() && (dash = submitter.id.find('-', dash)) != std::string::npos;) {
    found = by_id(submitter.id.substr(++dash), true);
  }
  return found;
}

Directory::Match Directory::identify(const Submitter& submitter, Platform platform) {
  const std::string& name = submitter.name.empty() ? submitter.id : submitter.name;
  if (const std::vector<std::size_t> members = look_up(groups_, folded(name));
      !members.empty() && by_name(name).empty())
    return {members};

  std::vector<std::size_t> found = by_ids(submitter, platform);
  const std::vector<std::size_t> namesakes = by_name(name);
  if (found.size() == 1) {
    const Strings forms = name_forms(people_[found.front()].name);
    const bool same_name =
        submitter.name.empty() || forms.empty() || name == "Participant" ||
        std::ranges::any_of(forms, [&](const std::string& form) { return folded(name).ends_with(form); });
    if (same_name || platform == Platform::blackboard || platform == Platform::gradescope) return {found};
    if (platform == Platform::canvas && namesakes.empty()) return {.students = found, .may_be_group = true};
    append(found, namesakes);  // The number says one person and the name another: a Moodle team's number, perhaps.
    return {{add({name + " (" + submitter.id + ")", submitter.name})}, found};
  }
  // Where the roster has the same kind of id as the download, a name that matches under another id is someone else.
  const bool ids_decide =
      roster_platform_ == platform && platform != Platform::plain && platform != Platform::brightspace;
  if (found.empty() && !ids_decide) {
    if (namesakes.size() == 1 && ids_by_name_[folded(submitter.name)].size() <= 1) return {namesakes};
    found = namesakes;
  }
  return {{add(submitter)}, found};
}

std::size_t Directory::add(const Submitter& submitter) {
  const std::string id =
      look_up(ids_, lower(submitter.id)).empty() ? submitter.id : submitter.id + " (not on the roster)";
  const auto [known, is_new] = strangers_.emplace(id, people_.size());
  if (is_new) people_.push_back({id, submitter.name});
  return known->second;
}

std::optional<std::size_t> Directory::find(const std::string& id) const {
  if (const std::vector<std::size_t> found = by_id(id, true); found.size() == 1) return found.front();
  const auto stranger = strangers_.find(id);
  return stranger == strangers_.end() ? std::nullopt : std::optional(stranger->second);
}

bool Directory::is_on_roster(const std::string& id_or_name) const {
  return !by_id(id_or_name, true).empty() || !by_name(id_or_name).empty();
}

}  // namespace judge
