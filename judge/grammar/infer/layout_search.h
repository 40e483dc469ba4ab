#pragma once

#include "grammar/infer/form.h"

namespace judge::infer {

// The simplest layout that fits every file; nothing if none is found. The files must not be empty.
// `answers_follow_count` is evidence for cases: each answer has as many lines as its input's first line says.
std::optional<Layout> find_layout(const std::vector<Lines>& files, bool answers_follow_count);

}  // namespace judge::infer
