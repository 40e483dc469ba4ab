#pragma once

#include <regex>

#include "lms/roster.h"

namespace judge {

// Who handed something in, as far as the download says.
struct Submitter {
  std::string id;
  std::string name;
  Strings logins;  // Other ids, user names and addresses.
  bool is_anonymous = false;
  bool is_one_person = false;  // The platform says that it is no group.
};

// What a platform's naming says about one file.
struct Origin {
  std::vector<Submitter> submitters;  // Empty: the file is the platform's own.
  std::string name;                   // The one that the student gave it.
  std::string time;
  std::optional<Timestamp> own_due;
  bool marked_late = false;
  bool hides_earlier = false;  // The platform has earlier attempts, which the download lacks.
  bool is_record = false;      // A receipt or an index, not a student's work.
};

// A download's files, by name.
struct Listing {
  struct File {
    std::string name;
    fs::path path;  // Empty if it cannot be read.
    bool is_litter = false;
    bool may_hold_code = false;
  };

  std::vector<File> files;
  std::string wrapper;  // The name of the folder that holds them all.
  Strings problem_ids;
  const Sheet* roster = nullptr;

  [[nodiscard]] bool roster_mentions(std::string_view text) const {
    return roster != nullptr && roster->mentions(text);
  }
};

using Origins = std::vector<std::optional<Origin>>;  // One for each file; nothing if its name does not fit.

// All that the judge knows of one platform. Each is a file of this folder, and is listed in platform.cpp.
struct PlatformFormat {
  Platform platform;
  std::string_view name;
  bool has_own_numbers;  // Its download names students by numbers that mean nothing elsewhere.
  Origins (*read_names)(const Listing&);
  // Nothing if the table does not have this platform's shape. Null if the platform has no export.
  std::optional<Roster> (*read_roster)(const Table&, const RosterClues&);

  // A student's entry in a bulk upload of feedback, from the name of their upload and their id on this platform's
  // roster. Either may be empty, and so may the result. Null if the platform takes no such upload.
  std::string (*feedback_name)(const std::string& upload, const std::string& id) = nullptr;
};

const PlatformFormat& blackboard_format();
const PlatformFormat& brightspace_format();
const PlatformFormat& canvas_format();
const PlatformFormat& gradescope_format();
const PlatformFormat& moodle_format();
const PlatformFormat& plain_format();

// A team's name as folded() finds it in Moodle's download, which escapes it as HTML first: "R&D" is "Ramp;D" there.
std::string folded_as_in_moodle(std::string_view team);

// The most distinctive first.
std::vector<const PlatformFormat*> platform_formats();
const PlatformFormat& format_of(Platform platform);
inline std::string_view name_of(Platform platform) { return format_of(platform).name; }

struct Recognition {
  Platform platform = Platform::plain;
  Origins origins;
  std::size_t fitting = 0;  // The entries at the top whose names are the platform's,
  std::size_t others = 0;   // and the rest.
};
// The platform whose naming fits the most entries; nothing if none fits enough.
std::optional<Recognition> recognise_platform(const Listing& listing);

// The first part of a path, and the rest.
std::pair<std::string, std::string> top_and_rest(const std::string& path);
// Reads each file by the first part of its path. The rest of the path is added to the name that `read` gives.
Origins by_top_name(const Listing& listing, const std::function<std::optional<Origin>(const std::string&)>& read);

// The longest start that all `names` share and that ends in one of `separators`, and each shorter one.
Strings shared_prefixes(const std::set<std::string>& names, std::string_view separators);

// A table whose headings say nothing that we know, if one of its columns holds the download's ids or names.
std::optional<Roster> read_table_by_its_ids(const Sheet& sheet, const RosterClues& clues);

}  // namespace judge
