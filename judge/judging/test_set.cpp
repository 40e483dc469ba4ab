#include "judging/test_set.h"

#include "base/store/resources.h"
#include "base/text/encoding.h"
#include "grammar/infer/infer.h"
#include "grammar/reader.h"
#include "judging/prepared_problem.h"

namespace judge {
namespace {

// Spacing puts no test in or out of a group.
bool is_within_bounds(const Grammar& bounds, const Grammar& grammar, std::string input, const Test& test) {
  if (read_input(grammar, input).violation) input = with_plain_spacing(input);
  while (input.ends_with("\n\n") && read_input(grammar, input).violation) input.pop_back();
  if (const std::optional<Violation> violation = read_input(grammar, input).violation) {
    throw InputError({test.input, violation->line, violation->column},
                     {"its groups cannot be told, as it is not valid: {}", violation->message},
                     R"(mend the test or the "input:" section)");
  }
  return !read_input(bounds, input).violation;
}

Strings names_of(std::span<const Test> tests) {
  Strings names;
  for (const Test& test : tests) names.push_back(test.name);
  return names;
}

}  // namespace

const TestJob& TestSet::job(std::size_t index) {
  return jobs_[index].get([&] { return prepared_.job_for(all[index]); });
}

const Digest& TestSet::digest(std::size_t index) {
  return digests_[index].get([&] { return key_for(job(index)); });
}

bool TestSet::is_in(const PointGroup& group, std::size_t index) {
  const Test& test = all[index];
  const auto names_it = [&](const std::string& glob) {
    return picks(glob, test) && (!test.is_sample() || contains(glob, "sample"));
  };
  if (group.globs.empty() ? test.is_sample() : std::ranges::none_of(group.globs, names_it)) return false;
  const std::optional<Grammar>& grammar = prepared_.problem.inputs.grammar;
  if (!group.bounds || !grammar) return true;
  const Snapshot& input = job(index).input;
  if (!input) return false;

  Cache& cache = prepared_.engine.cache;
  const Digest key = key_for(version(), grammar->written, group.written.canonical(), input);
  if (const std::optional<std::string> known = cache.get("groups", key)) return *known == "in";
  const bool within = is_within_bounds(*group.bounds, *grammar, plain_data(input.open()).content(), test);
  input.require_unchanged();
  cache.put("groups", key, within ? "in" : "out");
  return within;
}

const std::vector<std::vector<std::size_t>>& TestSet::members() {
  return members_.get([this] {
    std::vector<std::vector<std::size_t>> members;
    for (const PointGroup& group : prepared_.problem.scoring.groups) {
      std::vector<std::size_t>& held = members.emplace_back();
      for (std::size_t index = 0; index < all.size(); ++index) {
        if (is_in(group, index)) held.push_back(index);
      }
      if (!held.empty()) continue;
      group.written.fail({R"(the group "{}" holds no test)", group.name},
                         group.bounds || group.globs.empty() ? "add one, or run `judge generate`"
                                                             : suggestion(group.globs.front(), names_of(all)));
    }
    return members;
  });
}

bool picks(std::string_view glob, const Test& test) {
  if (glob.ends_with(".in")) glob.remove_suffix(3);
  if (glob == test.name || glob.ends_with("data/" + test.name)) return true;
  if (glob.starts_with("data/")) glob.remove_prefix(5);
  return glob_matches(glob, test.name) || glob_matches(glob, fs::path(test.name).filename().native());
}

std::vector<std::size_t> picked_tests(const std::string& problem, std::span<const Test> tests, const Strings& globs) {
  std::vector<std::size_t> picked;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) { return picks(glob, tests[i]); }))
      picked.push_back(i);
  }
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(tests, [&](const Test& test) { return picks(glob, test); }))
      throw InputError(nowhere, {R"({} has no test "{}")", problem, glob}, suggestion(glob, names_of(tests)));
  }
  return picked;
}

}  // namespace judge
