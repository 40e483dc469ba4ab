#pragma once

#include "problem/problem.h"
#include "sandbox/sandbox.h"

namespace judge {

// A LaTeX statement in the terms of the package format. Polygon's has a frame, headings and marks of its own.
std::string package_latex(const Problem& problem);

// These run pandoc and pdftocairo, in the sandbox. They throw a Fault, which names the package, if that is missing.
std::string latex_html(Sandbox& sandbox, const Problem& problem);
std::string pdf_as_svg(Sandbox& sandbox, const fs::path& figure);

}  // namespace judge
