// Gradescope. Its export has a folder for each submission, and says whose each is in submission_metadata.yml. Inside an
// autograder, submission_metadata.json says the same of one submission.

#include "lms/gradescope.h"

#include <nlohmann/json.hpp>

#include "base/formats/yaml.h"
#include "base/text/encoding.h"

namespace judge {
namespace {

using Metadata = nlohmann::json;

Submitter gradescope_user(const std::string& sid, const std::string& email, const std::string& name) {
  return {.id = !sid.empty() ? sid : (email.empty() ? name : email),
          .name = name,
          .logins = {email},
          .is_one_person = true};
}

Origins gradescope_names(const Listing& listing) {
  const std::string index_name = "submission_metadata.yml";
  const auto index = std::ranges::find(listing.files, index_name, &Listing::File::name);
  if (index == listing.files.end() || index->path.empty()) return Origins(listing.files.size());
  std::map<std::string, Origin> known{{index_name, {.is_record = true}}};
  const Yaml metadata = Yaml::parse(read_text(index->path, mebibytes(256)), index_name);
  for (const Yaml& entry : metadata.entries()) {
    Origin origin{.time = entry[":created_at"].text_or(""), .hides_earlier = !entry[":history"].items().empty()};
    for (const Yaml& person : entry[":submitters"].items()) {
      origin.submitters.push_back(
          gradescope_user(person[":sid"].text_or(""), person[":email"].text_or(""), person[":name"].text_or("")));
    }
    if (!origin.submitters.empty()) known[entry.key()] = std::move(origin);
  }
  Origins origins = by_top_name(
      listing, [&](const std::string& top) { return known.contains(top) ? std::optional(known[top]) : std::nullopt; });
  for (std::size_t i = 0; i < origins.size(); ++i) {
    if (origins[i] && origins[i]->name.empty()) origins[i]->name = listing.files[i].name;
  }
  return origins;
}

// Gradescope writes some numbers as strings, and null for what it lacks.
std::string text_at(const Metadata& object, const std::string& pointer) {
  const Metadata::json_pointer place(pointer);
  if (!object.contains(place) || object.at(place).is_null()) return "";
  return object.at(place).is_string() ? object.at(place).get<std::string>() : object.at(place).dump();
}

std::chrono::seconds instant_of(const std::string& text) { return clock_in(parse_timestamp(text), ""); }

// A member's deadline is their own if it is not the assignment's. A group has the latest of them.
std::optional<Timestamp> own_due_in(const Metadata& metadata) {
  const std::string common = text_at(metadata, "/assignment/due_date");
  std::string latest;
  for (const Metadata& user : metadata.value("users", Metadata::array())) {
    const std::string due = text_at(user, "/assignment/due_date");
    if (!due.empty() && (latest.empty() || instant_of(due) > instant_of(latest))) latest = due;
  }
  if (latest.empty() || (!common.empty() && instant_of(latest) == instant_of(common))) return std::nullopt;
  Timestamp due = parse_timestamp(latest);
  due.span = 59s;  // It is chosen by the minute.
  return due;
}

double earlier_score_in(const Metadata& metadata) {
  std::optional<std::pair<std::chrono::seconds, double>> latest;
  for (const Metadata& attempt : metadata.value("previous_submissions", Metadata::array())) {
    const std::optional<double> score = parse_number<double>(text_at(attempt, "/score"));
    if (!score || text_at(attempt, "/autograder_error") == "true") continue;
    const std::pair graded(instant_of(text_at(attempt, "/submission_time")), *score);
    if (!latest || graded > *latest) latest = graded;
  }
  return latest ? latest->second : 0;
}

}  // namespace

GradescopeRun GradescopeRun::read(const fs::path& metadata) {
  const Metadata json =
      fs::exists(metadata) ? Metadata::parse(read_text(metadata, mebibytes(256))) : Metadata::object();
  GradescopeRun run{{.time = text_at(json, "/created_at"), .own_due = own_due_in(json)}, earlier_score_in(json)};
  for (const Metadata& user : json.value("users", Metadata::array()))
    run.origin.submitters.push_back(
        gradescope_user(text_at(user, "/sid"), text_at(user, "/email"), text_at(user, "/name")));
  if (run.origin.submitters.empty()) run.origin.submitters.push_back({.id = "you", .is_one_person = true});
  return run;
}

const PlatformFormat& gradescope_format() {
  static constexpr PlatformFormat format{Platform::gradescope, "Gradescope", false, gradescope_names, nullptr};
  return format;
}

}  // namespace judge
