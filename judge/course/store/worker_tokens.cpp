#include "course/store/worker_tokens.h"

#include "base/error.h"
#include "base/store/hash.h"
#include "course/store/people.h"

namespace judge {

std::string add_worker_token(Database& database, const std::string& name) {
  constexpr std::size_t longest = 64;
  const auto is_plain = [](char c) { return is_name_char(c) || c == '-' || c == '.'; };
  if (name.empty() || name.size() > longest || !std::ranges::all_of(name, is_plain))
    throw InputError(nowhere, {R"("{}" cannot be a worker's name)", name},
                     "use up to 64 letters, digits, dots and hyphens");
  std::string token = random_token();
  database.run("REPLACE INTO workers VALUES (?, ?)", name, digest_of(token));
  return token;
}

bool end_worker_token(Database& database, const std::string& name) {
  return database.number("DELETE FROM workers WHERE name = ? RETURNING 1", name) != 0;
}

std::string worker_with_token(Database& database, std::string_view token) {
  Query rows = database.query("SELECT name FROM workers WHERE hash = ?", digest_of(token));
  return rows.next() ? rows.text(0) : "";
}

Strings worker_names(Database& database) {
  Strings names;
  for (Query rows = database.query("SELECT name FROM workers ORDER BY name"); rows.next();)
    names.push_back(rows.text(0));
  return names;
}

}  // namespace judge
