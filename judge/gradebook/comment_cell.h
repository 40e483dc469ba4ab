#pragma once

#include "lms/roster.h"

namespace judge {

// The HTML of a comment in upload.csv. It replaces the feedback of an earlier upload in the `standing` comment, and
// keeps what a person wrote above or below that. Earlier feedback that a person has edited stays too.
std::string with_feedback(const std::string& standing, Platform platform, std::string_view feedback);

// The total that the last automatic feedback in a comment states.
std::optional<double> total_in_feedback(std::string_view comment);

}  // namespace judge
