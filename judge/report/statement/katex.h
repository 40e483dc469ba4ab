#pragma once

#include <string>
#include <string_view>

namespace judge {

bool has_mathematics(std::string_view html);

// KaTeX's style with its fonts inside, and its code with a call that typesets each element of the class "statement".
const std::string& katex_style();
const std::string& katex_script();

}  // namespace judge
