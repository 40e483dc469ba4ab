#pragma once

#include <string>
#include <string_view>

namespace judge {

// GitHub's Markdown, with its mathematics marked for KaTeX. Raw HTML passes through, so the result needs clean_html.
std::string markdown_html(std::string_view markdown);
// The same as the body of a LaTeX statement. Mathematics between dollar signs passes through.
std::string markdown_latex(std::string_view markdown);

}  // namespace judge
