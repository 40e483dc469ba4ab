#include "problem/test_files.h"

#include <fmt/format.h>

namespace judge {
namespace {

enum class Part { unknown, input, answer };

Part part_called(std::string_view word) {
  static const Strings inputs{"in", "inp", "input", "inputs", "stdin"};
  static const Strings answers{"ans",     "answer", "answers",  "out", "output",
                               "outputs", "stdout", "expected", "sol", "ok"};
  if (has(inputs, lower(word))) return Part::input;
  return has(answers, lower(word)) ? Part::answer : Part::unknown;
}

// A file, the part of a test that its name says it is, and what is left of the name without that.
struct Clue {
  fs::path path;
  Part part = Part::unknown;
  std::string name;
};

bool is_neutral_extension(const std::string& extension) { return extension == ".txt" || extension == ".dat"; }

// The last word that names a part decides, as in input2.txt, 2_out.txt and sum.in.3.
Clue clue_in(const fs::path& path) {
  const std::string extension = lower_extension(path);
  if (extension == ".a") return {path, Part::answer, path.stem()};
  const std::string text = is_neutral_extension(extension) ? path.stem() : path.filename();
  Clue clue{path, Part::unknown, text};
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && is_letter(text[end]);) ++end;
    const Part part = part_called(text.substr(start, end - start));
    if (part == Part::unknown) continue;
    constexpr const char* gaps = "._- ";
    const std::string before = text.substr(0, start);
    const std::string rest = before.substr(0, before.find_last_not_of(gaps) + 1) + text.substr(end);
    clue = {path, part, rest.substr(std::min(rest.find_first_not_of(gaps), rest.size()))};
  }
  return clue;
}

// Not so 1.in.gz, 1.in.bak or 1.in~.
bool holds_plain_data(const fs::path& path) {
  const std::string extension = lower_extension(path);
  return !extension.ends_with('~') &&
         (extension.size() < 2 || is_neutral_extension(extension) || extension == ".a" || is_digit(extension[1]) ||
          part_called(extension.substr(1, extension.find_first_of("0123456789") - 1)) != Part::unknown);
}

bool looks_like_test_data(const Clue& clue) {
  static const Strings companions{".yaml",   ".hint", ".desc", ".interaction", ".statement", ".download",
                                  ".sha256", ".md",   ".png",  ".jpg",         ".jpeg",      ".svg",
                                  ".pdf",    ".py",   ".sh",   ".cpp"};
  const std::string extension = lower_extension(clue.path);
  if (has(companions, extension) || lower(clue.name) == "readme") return false;
  return clue.part != Part::unknown || is_neutral_extension(extension) || std::ranges::any_of(clue.name, is_digit) ||
         has(Strings{".zip", ".gz", ".tgz", ".xz", ".7z", ".rar", ".tar"}, extension);
}

bool is_plain_name(std::string_view name) {
  return is_name_char(name.front()) &&
         std::ranges::all_of(name, [](char c) { return is_name_char(c) || c == '.' || c == '-'; });
}

class Pairing {
 public:
  DataFolder run(const fs::path& folder, bool plain_names_only) {
    for (const fs::path& path : entries_of(folder)) sort_entry(path, plain_names_only);
    take_format_names();
    take_paired_folders();
    take_other_names();
    return std::move(found_);
  }

 private:
  void leave(const fs::path& path, std::string_view why) { found_.unused.push_back({path, {"not used, as {}", why}}); }

  void sort_entry(const fs::path& path, bool plain_names_only) {
    const std::string name = path.filename();
    const bool is_folder = fs::is_directory(path);
    if (name.starts_with('.')) {
      if (lower_extension(path) == ".in" && !name.starts_with("._")) leave(path, "it is hidden; rename it to run it");
    } else if (plain_names_only && !is_plain_name(name)) {
      if (is_folder || looks_like_test_data(clue_in(path)))
        leave(path,
              "this version of the package format takes only letters, digits and _ . - in a name; rename it to run it");
    } else if (is_folder && path.extension() != ".files") {
      found_.folders[name] = path;
    } else if (!by_stem_[path.stem()].emplace(lower_extension(path), path).second) {
      leave(path, "another file has its name in other letter case; rename one");
    }
  }

  void take_format_names() {
    for (auto& [stem, files] : by_stem_) {
      const auto take = [&left = files](const char* extension) {
        const auto node = left.extract(extension);
        return node ? node.mapped() : fs::path();
      };
      if (files.contains(".in")) {
        TestFiles& test = found_.tests[stem] = {.input = take(".in"), .answer = take(".ans")};
        if (const fs::path shown = take(".out"); test.answer.empty() && !shown.empty()) {
          test.answer = shown;
          found_.departures.emplace_back(shown, "taken as the answer, which the package format calls .ans");
        }
      } else if (files.contains(".interaction")) {
        take(".ans");
      }
      for (const auto& [extension, path] : files) {
        if (extension != ".files") add_clue(clue_in(path));
      }
    }
  }

  void add_clue(Clue clue) {
    if (holds_plain_data(clue.path)) {
      const std::string key = lower(clue.name);
      clues_[key].push_back(std::move(clue));
    } else if (looks_like_test_data(clue)) {
      leave(clue.path, "it is not named like a test; name one NAME.in and NAME.ans");
    }
  }

  // in/ beside out/. Groups that happen to be called so each hold inputs of their own.
  void take_paired_folders() {
    std::map<Part, std::vector<fs::path>> parts;
    for (const auto& [name, path] : found_.folders) parts[part_called(name)].push_back(path);
    const auto is_input = [](const fs::path& file) { return lower_extension(file) == ".in"; };
    if (parts[Part::input].size() != 1 || parts[Part::answer].size() != 1 ||
        std::ranges::any_of(files_below(parts[Part::answer].front()), is_input))
      return;
    for (const Part part : {Part::input, Part::answer}) {
      const fs::path& folder = parts[part].front();
      found_.folders.erase(folder.filename());
      for (const fs::path& file : files_below(folder))
        add_clue({folder / file, part, file.parent_path() / clue_in(file).name});
    }
  }

  void take_other_names() {
    for (auto& [name, test] : found_.tests) {
      const auto clues = clues_.find(lower(name));
      if (!test.answer.empty() || clues == clues_.end() || clues->second.size() != 1 ||
          clues->second.front().part != Part::answer)
        continue;
      test.answer = clues->second.front().path;
      clues_.erase(clues);
    }
    for (auto& [key, clues] : clues_) pair_up(clues);
    for (auto& [name, test] : found_.tests) {
      test.settings = by_stem_[name][".yaml"];
      test.files = by_stem_[name][".files"];
    }
  }

  // Files whose names agree but for the part. The input's may name no part, as with 01 and 01.a.
  void pair_up(std::vector<Clue>& clues) {
    std::ranges::stable_sort(clues, {}, &Clue::part);
    const Clue& input = clues.front();
    const bool paired = clues.size() == 2 && input.part != Part::answer && clues.back().part == Part::answer;
    if (paired || (clues.size() == 1 && lower_extension(input.path.stem()) == ".in")) {
      std::string name = input.name.empty() ? input.path.stem().string() : input.name;
      while (found_.tests.contains(name)) name += "-" + input.path.stem().string();
      found_.tests[name] = {input.path, paired ? clues.back().path : fs::path()};
      found_.departures.emplace_back(input.path, "taken as a test's input, which the package format calls .in");
      return;
    }
    for (const Clue& clue : clues) {
      if (!looks_like_test_data(clue)) continue;
      leave(clue.path, clue.part == Part::answer && clues.size() == 1
                           ? "it has no .in file"
                           : "it is not one of a pair of an input and an answer; name them NAME.in and NAME.ans");
    }
  }

  DataFolder found_;
  std::map<std::string, std::map<std::string, fs::path>> by_stem_;  // And then by extension.
  std::map<std::string, std::vector<Clue>> clues_;                  // By name, in lower case.
};

}  // namespace

DataFolder list_data_folder(const fs::path& folder, bool plain_names_only) {
  return fs::is_directory(folder) ? Pairing().run(folder, plain_names_only) : DataFolder{};
}

}  // namespace judge
