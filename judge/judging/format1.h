#pragma once

// Results folders of format 1 filed their results under keys that were lists of fields. This computes those keys, so
// that such a folder's results still stand. Never change what it hashes.

#include "judging/prepared_problem.h"
#include "judging/result_json.h"

namespace judge::format1 {

// The key of a program's results on a problem; nothing if format 1 judged that pair by rules that were wrong.
std::optional<Digest> subject(const Problem& problem, const Recipe& recipe);
// The key of one test among those.
Digest test_key(PreparedProblem& prepared, std::size_t test, Duration time_limit);
// Its keys left out the language's allowance, so a result stands only if it is what today's limits give too.
bool stands(const TestResult& stored, const Problem& problem, const Language& language, Duration time_limit);

// The key under which the slowest time of the accepted solutions was kept. Nothing if their languages have settings,
// which that key left out.
std::optional<Digest> time_limit_subject(PreparedProblem& prepared);

}  // namespace judge::format1
