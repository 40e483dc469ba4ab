#include "report/statement/katex.h"

#include <regex>

#include "base/formats/data_url.h"
#include "base/store/resources.h"
#include "base/text/strings.h"

namespace judge {

bool has_mathematics(std::string_view html) {
  return contains(html, "\\(") || contains(html, "\\[") || contains(html, "$$");
}

const std::string& katex_style() {
  static const std::string style = [] {
    const std::regex older_formats(R"(, ?url\(fonts/[-\w]+\.(woff|ttf)\) format\(.\w+.\))");
    std::string text = std::regex_replace(std::string(resource("katex/katex.min.css")), older_formats, "");
    for (const NamedFile& font : resources_below("katex/fonts/"))
      text = replace_all(text, "fonts/" + font.name, data_url("font/woff2", font.content));
    return text;
  }();
  return style;
}

const std::string& katex_script() {
  static const std::string script =
      join({"// KaTeX and its fonts: MIT licence, Khan Academy and other contributors.",
            std::string(resource("katex/katex.min.js")), std::string(resource("katex/contrib/auto-render.js")),
            std::string(resource("pages/mathematics.js"))},
           "\n;");
  return script;
}

}  // namespace judge
