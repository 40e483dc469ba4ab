// A draft from unit tests, starter code and a solution.
#include "base/formats/yaml_writer.h"
#include "exchange/found_tests.h"
#include "source/project/imports.h"
#include "source/project/use_graph.h"
#include "unit/unit_recipe.h"

namespace judge {
namespace {

// Java finds a file by its package line. In the others, the folders that all the files share say nothing.
std::vector<NamedFile> without_needless_folders(std::vector<NamedFile> files, const Language& language) {
  std::size_t shared = SIZE_MAX;
  for (const NamedFile& file : files) shared = std::min(shared, shared_folders(file.name, files.front().name));
  for (NamedFile& file : files) {
    if (language.entry == EntryRule::java && language.owns(file.name)) {
      file.name = fs::path(file.name).filename();
    } else if (contains(file.name, "src/test/resources/")) {
      file.name.erase(0, file.name.find("resources/") + std::string_view("resources/").size());
    } else if (language.entry != EntryRule::java) {
      file.name.erase(0, static_cast<std::size_t>(split(file.name, '/')[shared].data() - file.name.data()));
    }
  }
  return files;
}

// Sorts the source that is not a test into what students write and what they are given.
class UnitDrafter {
 public:
  UnitDrafter(const CourseFolder& folder, const FoundTests& found, const LanguageTable& languages)
      : found_(found), language_(language_tested(folder, languages)) {
    solution_ = own_files(folder.solution);
    starter_ = own_files(in_use(found.rest));
    draft_.is_solution_in_doubt = solution_.empty();
    if (solution_.empty()) solution_ = std::exchange(starter_, {});
  }

  ProblemDraft run() && {
    name_the_solution();
    sort_starter_files();
    if (submit_.empty())
      throw InputError(nowhere,
                       {"there are tests for {}, but nothing shows which file they test", found_.framework->name},
                       "add the starter code, or a solution in a folder called solution");
    std::vector<NamedFile> tests = without_needless_folders(found_.files, language_);
    if (found_.framework->extension == ".py") keep_package_paths();
    draft_.add("unit/", tests);
    draft_.add(solution_folder, solution_);
    draft_.add("attachments/", starter_);
    draft_.add(fmt::format("include/{}/", language_.id), given_);
    write_settings(tests);
    return std::move(draft_);
  }

 private:
  // GoogleTest tests C too.
  [[nodiscard]] const Language& language_tested(const CourseFolder& folder, const LanguageTable& languages) const {
    const Language& own = *languages.for_file(found_.framework->smallest.name);
    for (const NamedFile& file : folder.solution.empty() ? found_.rest : folder.solution) {
      const Language* language = languages.for_file(file.name);
      if (language != nullptr && found_.framework->can_test(*language)) return *language;
    }
    return own;
  }

  [[nodiscard]] std::vector<NamedFile> own_files(std::vector<NamedFile> files) const {
    std::erase_if(files, [&](const NamedFile& file) {
      return !language_.owns(file.name) || fs::path(file.name).filename() == "setup.py";
    });
    return without_needless_folders(std::move(files), language_);
  }

  // Answer keys and last year's work may lie in the folder too, and must not reach students as starter code.
  std::vector<NamedFile> in_use(std::vector<NamedFile> files) {
    const auto rank = [](const NamedFile& file) {
      const auto is_in_path = [&](const std::string& word) { return contains(lower(file.name), word + "/"); };
      return std::pair(std::ranges::none_of(words_of("starter skeleton template handout"), is_in_path),
                       std::ranges::count(file.name, '/'));
    };
    std::ranges::stable_sort(files, {}, rank);
    std::string text = found_.text;
    for (const NamedFile& file : solution_) text += fmt::format("{}\n{}\n", file.name, file.content);
    std::vector<NamedFile> used;
    for (std::size_t before = SIZE_MAX; before != used.size();) {
      before = used.size();
      const std::string known = replace_all(text, "\"", " ");
      const std::vector<Token> words = tokens_of(known, language_.syntax);
      std::erase_if(files, [&](const NamedFile& file) {
        const fs::path name = fs::path(file.name).filename();
        const auto is_namesake = [&](const NamedFile& other) { return fs::path(other.name).filename() == name; };
        if (name != "__init__.py" && (!has(words, name.stem().native()) || std::ranges::any_of(used, is_namesake)))
          return false;
        used.push_back(file);
        text += file.content;
        return true;
      });
    }
    if (used.empty()) return files;  // The tests may only declare what they call.
    if (!files.empty()) draft_.guesses.push_back("nothing uses these, so they are left out: " + names_of_files(files));
    std::ranges::sort(used, {}, &NamedFile::name);
    return used;
  }

  [[nodiscard]] bool tests_mention(const fs::path& file) const {
    if (found_.framework->is_linked()) return contains(found_.text, file.stem().string() + ".");
    return has(tokens_of(found_.text, language_.syntax), file.stem().native());
  }

  // What a file called example.c stands for: the starter file of its kind, or what the tests are named for.
  [[nodiscard]] std::string name_for(const fs::path& example) const {
    std::vector<fs::path> names;
    names.reserve(starter_.size());
    for (const NamedFile& file : starter_) names.emplace_back(file.name);
    Strings tested;
    for (const NamedFile& file : found_.files) {
      std::string stem = fs::path(file.name).stem();
      for (const std::string& part : words_of("test_ _tests _test check_")) stem = replace_all(stem, part, "");
      tested.push_back(stem);
    }
    for (const std::string& stem : tested) names.emplace_back(stem + example.extension().string());
    keep_best(names, [&](const fs::path& name) {
      return std::tuple(name.extension() == example.extension(), tests_mention(name),
                        has(tested, name.stem().native()));
    });
    return names.empty() || !tests_mention(names.front()) ? example : names.front();
  }

  void name_the_solution() {
    static const Strings stand_ins{"example", "exemplar", "solution", "reference"};
    const auto is_stand_in = [&](const NamedFile& file) {
      return has(stand_ins, fs::path(file.name).stem().native()) && !holds_file(starter_, file.name) &&
             !contains(found_.text, file.name) && !contains(found_.text, "from " + fs::path(file.name).stem().string());
    };
    // Scripts of the teacher's may lie beside it.
    if (std::ranges::any_of(solution_, is_stand_in))
      std::erase_if(solution_, [&](const NamedFile& file) { return !is_stand_in(file) && !tests_mention(file.name); });
    std::erase_if(solution_, [](const NamedFile& file) {
      return is_test_or_boilerplate(file.name) && !file.name.ends_with("__init__.py");
    });
    std::map<std::string, std::string> names;
    for (NamedFile& file : solution_) {
      const auto twin = std::ranges::find_if(starter_, [&](const NamedFile& other) {
        return fs::path(other.name).filename() == fs::path(file.name).filename();
      });
      if (is_stand_in(file)) file.name = names[file.name] = name_for(file.name);
      if (twin != starter_.end() && !holds_file(starter_, file.name)) file.name = twin->name;
    }
    for (NamedFile& file : solution_) {
      for (const auto& [before, after] : names)
        file.content = replace_all(file.content, "#include \"" + before, "#include \"" + after);
    }
  }

  void sort_starter_files() {
    const auto is_solved = [&](const NamedFile& start) {
      const auto same = std::ranges::find(solution_, start.name, &NamedFile::name);
      return same != solution_.end() && words_of(same->content) != words_of(start.content);
    };
    const bool is_any_solved = std::ranges::any_of(starter_, is_solved);
    for (const NamedFile& file : starter_) {
      // stack.h goes with stack.c, whichever of them the solution changes.
      const bool is_students = !is_any_solved || std::ranges::any_of(starter_, [&](const NamedFile& other) {
        return fs::path(other.name).stem() == fs::path(file.name).stem() && is_solved(other);
      });
      is_students ? submit_.push_back(file.name) : given_.push_back(file);
      if (is_students && !holds_file(solution_, file.name)) solution_.push_back(file);
    }
    std::erase_if(solution_, [&](const NamedFile& file) { return holds_file(given_, file.name); });
    for (const NamedFile& file : solution_) {
      if (!has(submit_, file.name) && tests_mention(file.name)) submit_.push_back(file.name);
    }
  }

  // Tests that import shop.cart need cart.py in a folder called shop.
  void keep_package_paths() {
    for (const NamedFile& file : found_.rest) {
      const std::string package = fs::path(file.name).parent_path().filename();
      const bool is_imported = contains(found_.text, "from " + package + ".") ||
                               contains(found_.text, "import " + package + ".") ||
                               contains(found_.text, "from " + package + " import");
      if (package.empty() || !is_imported || holds_file(solution_, package + ".py") ||
          contains(submit_.front(), package + "/"))
        continue;
      for (std::vector<NamedFile>* files : {&solution_, &starter_, &given_}) {
        for (NamedFile& own : *files) own.name.insert(0, package + "/");
      }
      for (std::string& name : submit_) name.insert(0, package + "/");
      return;
    }
  }

  void write_settings(const std::vector<NamedFile>& tests) {
    Strings& guesses = draft_.guesses;
    YamlOut suite = YamlOut::map(
        {{"framework", std::string(found_.framework->id)}, {"tests", Strings{"unit/"}}, {"submit", submit_}});
    Strings visible;
    for (const NamedFile& file : tests) {
      const std::string name = lower(file.name);
      const auto says = [&](const std::string& word) { return contains(name, word); };
      if (language_.compiles(name) && (says("public") || says("visible")) &&
          std::ranges::none_of(words_of("non not invisible hidden private secret"), says))
        visible.push_back("unit/" + file.name);
    }
    guesses.push_back(fmt::format("the tests are for {}: {}", found_.framework->name, names_of_files(tests)));
    guesses.push_back(visible.empty() ? R"(all tests are hidden; "visible" in judge.yaml shows some to students)"
                                      : "students see the tests of " + join(visible, ", "));
    if (found_.switched_on > 0)
      guesses.push_back(counted(found_.switched_on, "test") + " that came switched off will count");
    guesses.push_back("students hand in " + join(submit_, ", "));
    if (!starter_.empty()) guesses.push_back("the starter code is " + names_of_files(starter_));
    if (!given_.empty())
      guesses.push_back(fmt::format("students do not change {}, so yours is used", names_of_files(given_)));
    if (!visible.empty()) suite.set("visible_tests", visible);
    if (!found_.libraries.empty()) suite.set("libraries", found_.libraries);
    if (!found_.libraries.empty()) guesses.push_back("the tests use " + join(found_.libraries, ", "));
    YamlOut settings = YamlOut::map({{"unit_tests", YamlOut::map({{language_.id, suite}})}});
    if (!found_.flags.empty()) {
      settings.set("languages", YamlOut::map({{language_.id, YamlOut::map({{"flags", found_.flags}})}}));
      guesses.push_back("they are compiled with " + join(found_.flags, " "));
    }
    if (std::ranges::any_of(words_of("subprocess multiprocessing fork( popen( ProcessBuilder"),
                            [&](const std::string& word) { return contains(found_.text, word); })) {
      settings.set("processes", 8);
      guesses.emplace_back("the tests start other processes");
    }
    draft_.settings = settings.text(3);
  }

  const FoundTests& found_;
  const Language& language_;
  std::vector<NamedFile> starter_;
  std::vector<NamedFile> solution_;
  std::vector<NamedFile> given_;  // Those of the starter files that the solution leaves as they are.
  Strings submit_;
  ProblemDraft draft_;
};

}  // namespace

std::optional<ProblemDraft> draft_with_unit_tests(const CourseFolder& folder, const LanguageTable& languages) {
  const FoundTests found = find_tests(folder, languages);
  if (found.framework == nullptr) return std::nullopt;
  return UnitDrafter(folder, found, languages).run();
}

}  // namespace judge
