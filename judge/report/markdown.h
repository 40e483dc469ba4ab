#pragma once

#include <string>
#include <string_view>

namespace judge {

// GitHub's Markdown, without raw HTML or unsafe links.
std::string markdown_html(std::string_view markdown);
// The same as the body of a LaTeX statement. Mathematics between dollar signs passes through.
std::string markdown_latex(std::string_view markdown);

}  // namespace judge
