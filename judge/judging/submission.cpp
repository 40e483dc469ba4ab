#include "judging/submission.h"

namespace judge {

TestSet& Submission::tests() const {
  if (own_tests != nullptr) return *own_tests;
  const Language* language = language_of(source, prepared->problem.submissions.languages);
  PreparedSuite* suite = language != nullptr ? prepared->suite_for(*language) : nullptr;
  return suite != nullptr ? suite->tests() : prepared->tests;
}

SubmissionProgram::SubmissionProgram(Engine& engine, const Submission& submitted)
    : submission(submitted),
      source(submitted.prepared->prepare(submitted.source)),
      subject(key_for(submitted.prepared->problem.id, source.digest())),
      engine_(engine) {}

const Build& SubmissionProgram::build(Part part) {
  return *parts_.at(static_cast<std::size_t>(part)).get([&] {
    std::optional<Recipe> recipe = part == Part::program ? source.recipe : source.unit;
    if (recipe && part == Part::visible_unit) recipe = source.with(source.suite->visible());
    return &builds_.get(recipe ? recipe->digest() : "",
                        [&] { return recipe ? engine_.compiler.build(*recipe) : Build{.error = source.refusal}; });
  });
}

Program& SubmissionProgram::program(Part part) {
  const Build& built = build(part);
  if (!built.program)
    throw Fault("it compiled when it was first judged, but not with today's compiler; use --fresh to judge it anew");
  return *built.program;
}

ResultCache SubmissionProgram::open_cache(const Reuse& reuse, std::string_view purpose) {
  return {engine_, reuse, key_for(subject, purpose),
          [this] { return source.recipe ? engine_.compiler.toolchain(source.recipe->language).digest : ""; }};
}

std::vector<IdenticalSubmissions> identical_among(Engine& engine, const std::vector<Submission>& submissions) {
  std::vector<IdenticalSubmissions> all;
  std::map<std::tuple<PreparedProblem*, TestSet*, Digest>, std::size_t> known;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    auto program = std::make_unique<SubmissionProgram>(engine, submissions[i]);
    const auto [place, is_new] =
        known.emplace(std::tuple(submissions[i].prepared, submissions[i].own_tests, program->subject), all.size());
    if (is_new) all.push_back({std::move(program)});
    all[place->second].places.push_back(i);
  }
  return all;
}

}  // namespace judge
