#include "report/listing.h"

#include <fmt/format.h>

#include "base/store/resources.h"
#include "base/text/unicode.h"
#include "report/statement/clean_html.h"
#include "source/language.h"

namespace judge {

std::string listing_html(const NamedFile& file, const std::vector<LineNote>& notes,
                         const std::set<std::size_t>& marked) {
  const std::string_view text = std::string_view(file.content).substr(0, file.content.find_last_not_of('\n') + 1);
  const std::string whole = escaped_html(printable(text));
  std::string html = fmt::format(R"(<div data-source="{}">)", escaped_html(printable_line(lower_extension(file.name))));
  std::size_t number = 0;
  for (const std::string_view line : lines_of(whole)) {
    ++number;
    html += fmt::format(R"(<div class="line{}" data-line="{}">{}</div>)", marked.contains(number) ? " marked" : "",
                        number, line);
    for (const LineNote& note : notes) {
      if (note.line == number && note.file == file.name)
        html += fmt::format(R"(<p class="note{}">{}</p>)", note.is_the_judges ? " judges" : "",
                            escaped_html(printable(note.text)));
    }
  }
  return html + "</div>";
}

const Syntax& syntax_of(const fs::path& file) {
  static const LanguageTable languages = LanguageTable::load();
  static const Syntax of_c;
  const Language* language = languages.for_file(file);
  return language != nullptr ? language->syntax : of_c;
}

std::string with_language_modes(std::string_view codemirror) {
  std::string script = "// CodeMirror: MIT licence, Marijn Haverbeke and others.\n" + std::string(resource(codemirror));
  for (const NamedFile& mode : resources_below("codemirror/modes/")) script += "\n;" + mode.content;
  return script + "\n;" + std::string(resource("pages/highlight.js"));
}

}  // namespace judge
