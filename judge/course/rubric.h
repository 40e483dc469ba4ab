#pragma once

#include "assignment/assignment.h"
#include "course/store/changes.h"

namespace judge {

// An item's entries: those of the assignment's file, and then those that the staff have added on the pages.
//
// A tick's target is the item, a line feed and the entry's key. With no key it says that the marker has finished.
class Rubric {
 public:
  struct Entry : RubricEntry {
    std::string key;
    bool is_in_file = false;
  };

  Rubric(Database& database, const std::string& assignment, const MarkedItem& item);

  // What one student has.
  struct Ticks {
    std::map<std::size_t, Strings> targets;  // By the entry's place. A reworded entry may have been ticked twice.
    Strings lost;                            // Targets of entries that the file no longer has.
    bool is_finished = false;
    std::int64_t seen_submission = 0;
  };
  [[nodiscard]] Ticks ticks_in(const StandingChanges& standing) const;
  // Points are added to nothing if the first entries all add, and else taken from the item's most.
  [[nodiscard]] double start() const;
  [[nodiscard]] double points_for(const Ticks& ticks) const;
  [[nodiscard]] std::string comment_for(const Ticks& ticks) const;

  [[nodiscard]] Change tick(const std::string& key) const;
  [[nodiscard]] std::string target_for(const std::string& key) const { return item_.name + "\n" + key; }

  std::vector<Entry> entries;

 private:
  [[nodiscard]] std::optional<std::size_t> place_of(const std::string& key, const std::string& texts_then) const;

  const MarkedItem& item_;
};

// The key of an entry that is added on the pages, from any text that is its own.
std::string added_entry_key(std::string_view token);

}  // namespace judge
