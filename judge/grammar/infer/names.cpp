#include "grammar/infer/names.h"

#include <regex>

namespace judge {
namespace {

constexpr std::size_t longest_line_read = 2000;  // std::regex recurses for each character.

void add_name(Strings& names, const std::string& name) {
  const Strings reserved = words_of("i j min max abs len sum count and or not path tree simple sorted convex polygon");
  if (!has(names, name) && !has(reserved, name)) names.push_back(name);
}

template <typename Visit>
void each_match(const std::string& text, const std::regex& pattern, Visit visit) {
  for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match) visit(*match);
}

}  // namespace

Strings names_in_statement(std::string_view statement) {
  static const std::regex heading(R"(^\s*(#+\s*|\\(sub)?section\*?\{|\\begin\{|<h\d>)\s*(in|out)put)",
                                  std::regex::icase);
  static const std::regex span(R"(\$+([^$]+)\$+|`([^`]+)`|<var>([^<]+)</var>|\\\((.+?)\\\))");
  static const std::regex word(R"(\\[a-z]+|_\{[^}]*\}|_\w|([A-Za-z][A-Za-z0-9]{0,11}))");
  Strings names;
  bool is_in_input = false;
  for (const std::string_view whole : lines_of(statement)) {
    const std::string line(whole.substr(0, longest_line_read));
    if (std::smatch found; std::regex_search(line, found, heading)) is_in_input = lower(found.str(3)) == "in";
    each_match(is_in_input ? line : "", span, [&](const std::smatch& formula) {
      each_match(formula.str(1) + formula.str(2) + formula.str(3) + formula.str(4), word, [&](const std::smatch& part) {
        if (part[1].matched) add_name(names, part.str(1));
      });
    });
  }
  return names;
}

Strings names_in_validator(std::string_view source) {
  static const std::regex reading(
      R"(\bread\w*\([^;"]*"([A-Za-z]\w{0,11}?)(?:_?i|\[i\])?"|\b(?:INT|FLOAT)\([^,()]*,[^,()]*,\s*([A-Za-z]\w{0,11}))");
  Strings names;
  for (const std::string_view line : lines_of(source))
    each_match(std::string(line.substr(0, longest_line_read)), reading,
               [&](const std::smatch& found) { add_name(names, found.str(1) + found.str(2)); });
  return names;
}

}  // namespace judge
