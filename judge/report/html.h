#pragma once

#include "judging/result_json.h"

namespace judge {

// Fills the Mustache template pages/NAME.html. Every string of `data` is made printable and escaped.
std::string render_page(const std::string& name, const Json& data);

// The data for the partial template "result".
Json result_view(const Result& result, const std::vector<NamedFile>& source);
Json failing_input_view(const FailingInput& failing);

}  // namespace judge
