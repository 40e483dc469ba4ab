#include "explain/language_hints.h"

#include <regex>
#include <set>

#include "base/text/unicode.h"

namespace judge {
namespace {

// The lines that are compiled for certain: those in no #if, where students guard what is for their own machine.
std::string unguarded(std::string_view code) {
  std::string kept;
  int depth = 0;
  for (const std::string_view line : lines_of(code)) {
    const std::string_view directive = trim(line).starts_with('#') ? trim(trim(line).substr(1)) : "";
    depth += static_cast<int>(directive.starts_with("if")) - static_cast<int>(directive.starts_with("endif"));
    kept.append(depth > 0 ? std::string(line.size(), ' ') : line).append("\n");
  }
  return kept;
}

// A source and what became of it, as evidence.
class Evidence {
 public:
  Evidence(const Source& source, const Language& language, const Result& result)
      : source_(source), language_(language), result_(result) {}

  // The first line on which the code matches, and whose text with its literals holds `argument`, as "a.c:3".
  [[nodiscard]] std::string line_with(const std::string& pattern, std::string_view argument = "") const {
    constexpr std::size_t longest_code_line = 500;
    const auto has_argument = [&](const NamedFile& file) { return contains(lower(file.content), argument); };
    if (std::ranges::none_of(source_.files, has_argument)) return {};
    const std::regex wanted(pattern);
    for (const NamedFile& file : source_.files) {
      const std::string code = language_.owns(file.name) ? unguarded(code_only(file.content, language_.syntax)) : "";
      const std::vector<std::string_view> written = lines_of(file.content);
      std::size_t number = 0;
      for (const std::string_view line : lines_of(code)) {
        if (++number <= written.size() && line.size() <= longest_code_line &&
            contains(lower(written[number - 1]), argument) && std::regex_search(line.begin(), line.end(), wanted))
          return fmt::format("{}:{}", file.name, number);
      }
    }
    return {};
  }

  [[nodiscard]] bool calls(const std::string& function, std::string_view argument = "") const {
    return !line_with(R"(\b)" + function + R"(\s*\()", argument).empty();
  }

  [[nodiscard]] bool refused(std::string_view word) const {
    return result_.verdict == Verdict::CE && contains(result_.message, word);
  }
  [[nodiscard]] bool ran_wrong() const { return result_.verdict != Verdict::AC && result_.verdict != Verdict::CE; }
  [[nodiscard]] bool complained(std::string_view text) const {
    return result_.first_failure && contains(result_.first_failure->errors, text);
  }

  // The names that are declared with this type.
  [[nodiscard]] Strings names_of_type(std::string_view type) const {
    std::set<std::string> names;
    for (const NamedFile& file : source_.files) {
      const std::vector<Token> tokens = tokens_of(file.content, language_.syntax);
      for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (tokens[i] == type && std::ranges::all_of(tokens[i + 1].text, is_name_char) && tokens[i + 2] != "(" &&
            names.size() < 100)
          names.emplace(tokens[i + 1].text);
      }
    }
    return {names.begin(), names.end()};
  }

  void say_if(bool holds, std::string text, Hint::Kind kind = Hint::Kind::general) {
    if (holds) hints.push_back({.text = std::move(text), .kind = kind});
  }

  std::vector<Hint> hints;

 private:
  const Source& source_;
  const Language& language_;
  const Result& result_;
};

void add_c_hints(Evidence& seen, const Problem& problem) {
  seen.say_if(seen.refused("__int64"), "__int64 exists only on Windows; write long long.");
  seen.say_if(seen.refused("conio.h"), "conio.h exists only on Windows; remove it, and any getch().");
  seen.say_if(seen.refused("gets") && seen.calls("gets"),
              "gets was removed from the language; use fgets or std::getline.");
  for (const std::string name : {"scanf", "fscanf", "sscanf", "printf", "sprintf", "fopen", "strcpy", "strcat"})
    seen.say_if(seen.refused(name + "_s") && seen.calls(name + "_s"),
                fmt::format("{0}_s exists only in Visual Studio; write {0}.", name));
  seen.say_if((seen.refused("main") || seen.ran_wrong()) && seen.calls(R"(void\s+main)"),
              "void main ends with an exit code that means an error here; write int main, and end it with return 0.",
              Hint::Kind::void_main);
  seen.say_if(seen.ran_wrong() && seen.calls("(printf|scanf)", "%i64"), "%I64d works only on Windows; write %lld.");
  const bool uses_streams = problem.streams.input_file.empty() && problem.streams.output_file.empty();
  seen.say_if(
      seen.ran_wrong() && uses_streams && seen.calls("freopen", "."),
      "freopen sends input or output to a file that the judge does not have; remove it, or put it inside #ifndef "
      "ONLINE_JUDGE.");
  seen.say_if(seen.calls("system", "pause"),
              R"(system("pause") does nothing here, as a submission cannot start other programs; remove it.)");
}

void add_python_hints(Evidence& seen) {
  const bool is_old = seen.refused("Missing parentheses in call to") ||
                      seen.refused("multiple exception types must be") ||
                      (seen.complained("NameError") && seen.calls("(raw_input|xrange)"));
  seen.say_if(is_old, "This is Python 2, but the judge runs Python 3: write print(x), input() and range(n).");
}

void add_java_hints(Evidence& seen) {
  if (!seen.ran_wrong()) return;
  const std::string name = "(" + join(seen.names_of_type("String"), "|") + ")";
  std::string line = seen.line_with(R"([=!]=\s*"|"\s*[=!]=)");
  if (line.empty() && name != "()")
    line = seen.line_with(fmt::format(R"((^|[^\w.]){0}\s*[=!]=\s*{0}\b(?!\s*[.\[(]))", name));
  seen.say_if(!line.empty(),
              line + ": == asks whether two strings are one object; to compare their text, write a.equals(b).");
}

// No test passes, the problem gives no file, and the source opens one and never reads standard input.
void add_file_hint(Evidence& seen, const Problem& problem, const Result& result) {
  const bool has_files = std::ranges::any_of(problem.tests, [](const Test& test) { return !test.files.empty(); });
  if (!seen.ran_wrong() || result.passed() > 0 || has_files || !problem.runs_programs()) return;
  const std::string& wanted = problem.streams.input_file;
  const std::string opens =
      seen.line_with(R"(\b(fopen|open|ifstream\s+\w+|File|FileReader|FileInputStream|Paths?\.\w+)\s*\()");
  const bool reads_input = !seen.line_with(R"(\b(scanf|cin|getchar|stdin|System\.in)\b|\binput\s*\()").empty();
  if (wanted.empty()) {
    seen.say_if(seen.complained("FileNotFound") || seen.complained("NoSuchFile") || (!opens.empty() && !reads_input),
                (opens.empty() ? "" : opens + ": ") + "The judge has no input file; read standard input.");
  } else {
    seen.say_if(
        seen.line_with("", lower(wanted)).empty() || seen.complained("FileNotFound") || seen.complained("NoSuchFile"),
        fmt::format("The input is in the file {}, in the working folder; open it by that name alone.", wanted));
  }
}

}  // namespace

std::vector<Hint> language_slips(const Source& source, const Language& language, const Problem& problem,
                                 const Result& result) {
  Evidence seen(source, language, result);
  if (language.hints == "c") add_c_hints(seen, problem);
  if (language.hints == "python") add_python_hints(seen);
  if (language.hints == "java") add_java_hints(seen);
  add_file_hint(seen, problem, result);
  return std::move(seen.hints);
}

}  // namespace judge
