#include "source/language.h"
#include "source/notebook.h"

namespace judge {
namespace {

const std::map<std::string, Strings Language::*> list_keys{{"aliases", &Language::aliases},
                                                           {"extensions", &Language::extensions},
                                                           {"companions", &Language::companions},
                                                           {"locate", &Language::locate},
                                                           {"usable", &Language::usable},
                                                           {"unbuffered", &Language::unbuffered},
                                                           {"warn", &Language::warn},
                                                           {"version", &Language::version},
                                                           {"compile", &Language::compile},
                                                           {"precompile", &Language::precompile},
                                                           {"sanitize", &Language::sanitize},
                                                           {"precompile_sanitized", &Language::precompile_sanitized},
                                                           {"run", &Language::run},
                                                           {"environment", &Language::environment},
                                                           {"needs", &Language::needs},
                                                           {"depends", &Language::depends},
                                                           {"other_interpreters", &Language::other_interpreters},
                                                           {"out_of_memory", &Language::out_of_memory}};
const std::map<std::string, std::string Language::*> text_keys{{"name", &Language::name},
                                                               {"tool", &Language::tool},
                                                               {"install", &Language::install},
                                                               {"smallest", &Language::smallest},
                                                               {"header_flag", &Language::header_flag},
                                                               {"hints", &Language::hints},
                                                               {"main_wrapper", &Language::main_wrapper},
                                                               {"main_name", &Language::main_name},
                                                               {"unbuffering_source", &Language::unbuffering_source},
                                                               {"faster", &Language::faster}};
const std::map<std::string, bool Language::*> flag_keys{{"fast_linker", &Language::fast_linker},
                                                        {"gives_answers", &Language::gives_answers},
                                                        {"mutates", &Language::mutates},
                                                        {"optional", &Language::optional},
                                                        {"builds_folders", &Language::builds_folders},
                                                        {"class_archives", &Language::class_archives},
                                                        {"declares_coding", &Language::declares_coding}};

// Each of these keys stands for several facts, which the row's own keys can then change.
void read_shorthands(const Yaml& row, Language& language) {
  if (row["entry"]) language.entry = static_cast<EntryRule>(row["entry"].choice({"linker", "main", "python", "java"}));
  if (row["entry"]) language.declares_coding = language.entry == EntryRule::python;
  if (!row["gcc_style"]) return;
  const bool is_gcc = language.fast_linker = language.gives_answers = row["gcc_style"].flag();
  language.header_flag = is_gcc ? "-I" : "";
  language.hints = is_gcc ? "c" : "";
}

void read_options(const Yaml& row, Language& language) {
  append(language.flags, row["flags"].words());
  if (const Yaml& factor = row["time_factor"]) language.allowance.time_factor = factor.number(0.01, 100);
  const Yaml& allowance = row["allowance"];
  allowance.allow_only({"time", "memory", "heap"});
  if (const Yaml& time = allowance["time"]) language.allowance.time = from_seconds(time.number(0, 60));
  if (const Yaml& memory = allowance["memory"]) language.allowance.memory = mebibytes(memory.integer(0, 4096));
  if (const Yaml& heap = allowance["heap"]) language.allowance.heap = mebibytes(heap.integer(0, 4096));
}

const std::map<std::string, Strings Syntax::*> syntax_keys{{"line_comments", &Syntax::line_comments},
                                                           {"block_comment", &Syntax::block_comment},
                                                           {"quotes", &Syntax::quotes},
                                                           {"long_quotes", &Syntax::long_quotes},
                                                           {"import_words", &Syntax::import_words}};

void read_syntax(const Yaml& map, Syntax& syntax) {
  Strings keys;
  for (const auto& [key, field] : syntax_keys) {
    keys.push_back(key);
    if (map[key]) syntax.*field = map[key].texts();
    if (has(syntax.*field, "")) map[key].fail({R"("{}" has an empty mark)", key}, "remove it");
  }
  map.allow_only(keys);
}

void read_row(const Yaml& row, Language& language) {
  row.allow_only(LanguageTable::row_keys());
  read_shorthands(row, language);
  if (row["sanitize"]) language.precompile_sanitized.clear();  // They must have the same flags.
  if (row["run"] || row["compile"]) language.class_archives = false;
  for (const auto& [key, field] : list_keys) {
    if (row[key]) language.*field = key == "out_of_memory" ? row[key].texts() : row[key].words();
  }
  for (const auto& [key, field] : text_keys) {
    if (row[key]) language.*field = row[key].text();
  }
  for (const auto& [key, field] : flag_keys) language.*field = row[key].flag(language.*field);
  read_options(row, language);
  read_syntax(row["syntax"], language.syntax);
  if (language.tool.empty() || language.run.empty() || language.extensions.empty()) {
    row.fail(R"(a new language needs "extensions", "tool" and "run")", "see docs/languages.md");
  }
}

}  // namespace

bool Language::is_called(std::string_view word) const {
  return lower(word) == id || has(aliases, lower(word)) || same_ignoring_case(word, name);
}

// Letter case is ignored, except that it alone tells .C (C++) from .c.
bool Language::compiles(const fs::path& file) const {
  const std::string extension = file.extension();
  return has(extensions, extension) || (extension != ".C" && has(extensions, lower(extension)));
}

Language Language::without_allowance() const {
  Language row = *this;
  row.allowance = {};
  return row;
}

Strings LanguageTable::row_keys() {
  Strings keys{"entry", "gcc_style", "flags", "time_factor", "allowance", "syntax"};
  for (const auto& [key, field] : list_keys) keys.push_back(key);
  for (const auto& [key, field] : text_keys) keys.push_back(key);
  for (const auto& [key, field] : flag_keys) keys.push_back(key);
  return keys;
}

LanguageTable LanguageTable::load() {
  static const Yaml built_in = Yaml::built_in("languages.yaml");
  LanguageTable table;
  table.read_rows(built_in);
  if (const std::string path = environment("JUDGE_LANGUAGES"); !path.empty()) {
    if (!fs::exists(path)) throw InputError(path, "no such file", "correct or unset JUDGE_LANGUAGES");
    table.read_rows(Yaml::load(path));
  } else if (const fs::path config = xdg_folder("XDG_CONFIG_HOME", ".config"); !config.empty()) {
    table.read_rows(Yaml::load(config / "judge/languages.yaml"));
  }
  return table;
}

void LanguageTable::read_rows(const Yaml& rows) {
  for (const Yaml& row : rows.entries()) {
    const auto known = std::ranges::find(languages_, row.key(), &Language::id);
    read_row(row, known != languages_.end() ? *known
                                            : languages_.emplace_back(Language{.id = row.key(), .name = row.key()}));
  }
}

void LanguageTable::customise(const Yaml& languages) {
  const auto find = [this](const Yaml& place, const std::string& name) -> Language& {
    const auto found = std::ranges::find_if(languages_, [&](const Language& known) { return known.is_called(name); });
    if (found == languages_.end()) place.fail({R"(unknown language "{}")", name}, suggestion(name, ids()));
    return *found;
  };
  for (const Yaml& row : languages.entries()) {
    row.allow_only({"flags", "time_factor", "allowance", "use"});
    Language& language = find(row, row.key());
    Language& used = row["use"] ? find(row["use"], row["use"].text()) : language;
    if (row["use"]) replacements_[language.id] = used.id;
    read_options(row, used);
  }
}

void LanguageTable::allow_only(const Strings& names) { restrictions_.push_back(names); }

void LanguageTable::add_row_for(const Strings& files) {
  Language row{.id = "other", .name = "Other", .tool = "sh", .run = {"{tool}"}, .entry = EntryRule::main};
  for (const fs::path file : files) {
    if (file.has_extension() && !is_code(file)) row.extensions.push_back(lower_extension(file));
  }
  const bool has_code = std::ranges::any_of(files, [this](const std::string& file) { return is_code(file); });
  if (!row.extensions.empty() && !has_code) languages_.push_back(std::move(row));
}

Strings LanguageTable::ids() const {
  Strings ids;
  for (const Language& language : languages_) ids.push_back(language.id);
  return ids;
}

const Language* LanguageTable::named(std::string_view name) const {
  const auto found = std::ranges::find_if(languages_, [&](const Language& known) { return known.is_called(name); });
  return found == languages_.end() ? nullptr : &*found;
}

const Language* LanguageTable::for_file(const fs::path& file) const {
  const Language* found = nullptr;
  for (const Language& language : languages_) {
    if (language.compiles(file) && (found == nullptr || (!allows(*found) && allows(language)))) found = &language;
  }
  if (found == nullptr) return nullptr;
  const auto replacement = replacements_.find(found->id);
  return replacement == replacements_.end() ? found : named(replacement->second);
}

bool LanguageTable::is_companion(const fs::path& file) const {
  return std::ranges::any_of(languages_,
                             [&](const Language& language) { return has(language.companions, lower_extension(file)); });
}

bool LanguageTable::is_code(const fs::path& file) const {
  return for_file(file) != nullptr || is_companion(file) || is_notebook(file);
}

bool LanguageTable::allows(const Language& language) const {
  const auto means = [&](const std::string& name) {
    const Language* listed = named(name);
    const auto replacement = listed == nullptr ? replacements_.end() : replacements_.find(listed->id);
    return language.is_called(name) || (replacement != replacements_.end() && replacement->second == language.id);
  };
  return std::ranges::all_of(restrictions_, [&](const Strings& names) { return std::ranges::any_of(names, means); });
}

Strings LanguageTable::allowed_ids() const {
  Strings allowed = ids();
  std::erase_if(allowed, [this](const std::string& id) { return !allows(*named(id)); });
  return allowed;
}

Command expand(const Command& pattern, const std::map<std::string, Strings>& values) {
  Command command;
  for (const std::string& word : pattern) {
    const bool braced = word.starts_with('{') && word.ends_with('}');
    if (const auto whole = braced ? values.find(word.substr(1, word.size() - 2)) : values.end();
        whole != values.end()) {
      append(command, whole->second);
      continue;
    }
    // One pass, so that braces in a student's file name are never taken for a placeholder.
    std::string& filled = command.emplace_back();
    for (std::size_t at = 0; at < word.size(); ++at) {
      const std::size_t end = word[at] == '{' ? word.find('}', at) : std::string::npos;
      const auto value = end == std::string::npos ? values.end() : values.find(word.substr(at + 1, end - at - 1));
      if (value == values.end()) {
        filled += word[at];
      } else {
        filled += join(value->second, " ");
        at = end;
      }
    }
  }
  return command;
}

}  // namespace judge
