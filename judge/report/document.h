#pragma once

#include <functional>

#include "judging/result_json.h"
#include "sandbox/outcome.h"

namespace judge {

constexpr int results_format = 1;

using Sink = std::function<void(std::string_view)>;

// The results document, a result at a time and each on its own line. The keys of `more` go at its top level.
void write_document(const Sink& sink, std::optional<Isolation> isolation, const std::vector<const Result*>& results,
                    const Json& more);

}  // namespace judge
