#pragma once

#include <optional>

#include "judging/result.h"

namespace judge {

// The type of the exception that ended a program in Python, Java or JavaScript, and the line of `files` that it came
// from. It holds nothing of the exception's message, so anyone may see it.
std::optional<Hint> exception_hint(std::string_view errors, const std::vector<NamedFile>& files);

// "the exception X is not caught". A program can make up a type from its input, so X is named only if it is a standard
// one or stands in the source.
std::string uncaught(std::string_view type, const std::vector<NamedFile>& files);

}  // namespace judge
