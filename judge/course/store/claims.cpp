#include "course/store/claims.h"

#include "course/store/moment.h"

namespace judge {

std::optional<std::string> other_marker(Database& database, std::string_view assignment, PersonId work,
                                        PersonId marker) {
  constexpr std::chrono::seconds claim_life = 3min;
  const PersonId other =
      database.number("SELECT marker FROM claims WHERE assignment = ? AND work = ? AND marker != ? AND made > ?",
                      assignment, work, marker, (Moment::now().utc - claim_life).count());
  return other == 0 ? std::nullopt : std::optional(person_with_id(database, other).login);
}

void claim_work(Database& database, std::string_view assignment, PersonId work, PersonId marker) {
  database.run("REPLACE INTO claims VALUES (?, ?, ?, ?)", assignment, marker, work, Moment::now().utc.count());
}

}  // namespace judge
