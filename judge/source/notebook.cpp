#include "source/notebook.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "source/scan/scanner.h"

namespace judge {
namespace {

constexpr std::string_view notebook_mark = "# The code cells of a notebook.\n";
constexpr std::string_view cell_mark = "# %% cell ";

// The rest of a line that starts with one of the magics which only time or quieten Python code.
std::optional<std::string_view> code_after_magic(std::string_view line) {
  const std::string_view word = line.substr(0, line.find(' '));
  if (!has(Strings{"%time", "%%time", "%%timeit", "%%capture"}, word)) return std::nullopt;
  return word == "%time" ? trim(line.substr(word.size())) : "";
}

// What stands for a line that IPython would not give to Python; nothing for any other line. `code` is the line
// without its comment and the insides of its literals.
std::optional<std::string> in_place_of_magic(std::string_view line, std::string_view code) {
  const std::size_t equals = code.find('=');
  const std::string_view value = equals == std::string_view::npos ? "" : trim(code.substr(equals + 1));
  const auto starts_magic = [](std::string_view text) { return text.starts_with('%') || text.starts_with('!'); };
  if (starts_magic(value) && !starts_magic(code))
    return fmt::format("{} {}", line.substr(0, equals + 1),
                       code_after_magic(trim(line.substr(equals + 1))).value_or("[]"));
  const Strings words = words_of(code);
  const bool is_command = !words.empty() && has(words_of("ls cd pwd cat pip conda mkdir"), words[0]) &&
                          code.find_first_of("=(,") == std::string_view::npos && !contains(code, " in ");
  if (starts_magic(code) || code.starts_with('?') || code.ends_with('?') || is_command ||
      code.starts_with("from __future__"))
    return std::string(code_after_magic(line).value_or("pass"));
  return std::nullopt;
}

// Each line keeps its number.
std::string as_python(std::string cell) {
  const std::string_view start = first_line(trim(cell));
  if (start.empty() || (start.starts_with("%%") && !code_after_magic(start))) return {};
  const std::size_t first = cell.find_first_not_of(" \t\n");
  const std::size_t line_start = cell.rfind('\n', first) + 1;
  cell =
      replace_all("\n" + cell, "\n" + cell.substr(line_start, first - line_start), "\n").substr(1);  // As IPython does.
  const std::string code = code_only(cell, {{"#"}, {}, {"\"", "'"}, {R"(""")", "'''"}});
  std::string text;
  std::ptrdiff_t depth = 0;
  bool is_continued = false;
  bool is_magic = false;
  for (const std::string_view bare : lines_of(code)) {
    const std::string_view line(&cell[static_cast<std::size_t>(bare.data() - code.data())], bare.size());
    const std::string_view words = trim(bare);
    const auto stand_in = depth <= 0 && !is_continued ? in_place_of_magic(trim(line), words) : std::nullopt;
    is_magic = stand_in || (is_magic && is_continued);
    if (stand_in) text.append(line.substr(0, line.find_first_not_of(" \t"))).append(*stand_in);
    if (!is_magic) text.append(line);
    for (const char c : is_magic ? std::string_view() : words)
      depth += static_cast<int>(has(std::string_view("([{"), c)) - static_cast<int>(has(std::string_view(")]}"), c));
    is_continued = words.ends_with('\\');
    text += '\n';
  }
  return text;
}

// Empty if the line is in no cell.
std::string cell_of(std::size_t number, std::string_view program) {
  const std::vector<std::string_view> lines = lines_of(program);
  for (std::size_t mark = std::min(number, lines.size()); mark-- > 0;) {
    if (lines[mark].starts_with(cell_mark))
      return fmt::format("cell {}, line {}", lines[mark].substr(cell_mark.size()), number - mark - 1);
  }
  return {};
}

}  // namespace

bool is_notebook(const fs::path& file) { return lower_extension(file) == ".ipynb"; }

std::string as_program_name(const std::string& name) {
  return is_notebook(name) ? fs::path(name).replace_extension(".py").string() : name;
}

std::string program_in_notebook(const std::string& name, std::string_view text) {
  std::string program;
  try {
    const nlohmann::json notebook = nlohmann::json::parse(text);
    int number = 0;
    for (const nlohmann::json& cell : notebook.at("cells")) {
      ++number;
      if (cell.at("cell_type") != "code") continue;
      const nlohmann::json& source = cell.at("source");
      const std::string code = source.is_array() ? join(source.get<Strings>(), "") : source.get<std::string>();
      program += fmt::format("{}{}\n{}", cell_mark, number, as_python(replace_all(code, "\r\n", "\n")));
    }
  } catch (const nlohmann::json::exception&) {
    throw InputError(name, "it is not a whole notebook", "open it in Jupyter and save it again");
  }
  // IPython gives every notebook a display().
  const char* future = contains(text, "__future__ import annotations") ? "from __future__ import annotations\n" : "";
  return fmt::format("{}{}{}{}", notebook_mark, future, contains(program, "display(") ? "display = print\n" : "",
                     program);
}

bool is_from_notebook(std::string_view program) { return program.starts_with(notebook_mark); }

std::string with_cells(std::string message, const NamedFile& program) {
  if (!is_from_notebook(program.content)) return message;
  const fs::path name = fs::path(program.name).filename();
  for (const std::string_view link : {"\", line ", ", line ", ":"}) {
    const std::string before = name.string().append(link);
    for (std::size_t at = 0; (at = message.find(before, at)) != std::string::npos; ++at) {
      const std::size_t start = at + before.size();
      const std::size_t end = std::min(message.find_first_not_of("0123456789", start), message.size());
      const auto number = parse_number<std::size_t>(std::string_view(message).substr(start, end - start));
      const std::string cell =
          number && (at == 0 || !is_name_char(message[at - 1])) ? cell_of(*number, program.content) : "";
      if (!cell.empty())
        message.replace(at, end - at,
                        fmt::format("{}.ipynb{}, {}", name.stem().string(), link[0] == '"' ? "\"" : "", cell));
    }
  }
  return message;
}

}  // namespace judge
