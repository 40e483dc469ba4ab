#pragma once

#include "unit/unit_recipe.h"

// What the frameworks of C and C++ share: tests and submission are linked into one program.

namespace judge {

void fit_linked(Source& source, const Language& language, const Suite& suite);

bool tests_have_main(const Suite& suite, const Language& language);
// The file of the teacher's copy that has this last name; null if there is none.
const NamedFile* brought_file(const Suite& suite, std::string_view name);

// Adds the teacher's copy of the framework, and lets the compiler find its headers. Call it before the next two.
void add_copy(Recipe& recipe, const Suite& suite);
// Has each file of tests compiled once for all students whose headers are alike. The `headers` that `first` names for
// a file go before its text, where they can be precompiled.
void set_tests_apart(Recipe& recipe, const Suite& suite, const std::function<Strings(const NamedFile&)>& first);
// Has the runner compiled once for everybody, with `framework_header` as its judge_framework.h.
void set_runner_apart(Recipe& recipe, const Suite& suite, const std::string& framework_header);
// The same for a source of the teacher's copy, if they have it.
bool set_copy_apart(Recipe& recipe, const Suite& suite, std::string_view name, const std::string& settings = "");

}  // namespace judge
