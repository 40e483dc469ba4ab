#include "source/project/use_graph.h"

#include <deque>

namespace judge {
namespace {

Strings names_of(const std::vector<const NamedFile*>& files) {
  Strings names;
  names.reserve(files.size());
  for (const NamedFile* file : files) names.push_back(file->name);
  return names;
}

std::string plain_stem(const std::string& name) { return lower(fs::path(without_copy_number(name)).stem().native()); }

}  // namespace

bool is_test_or_boilerplate(const fs::path& path) {
  static const Strings boilerplate{"__init__", "conftest", "setup", "module-info", "package-info"};
  const auto names_a_test = [](const fs::path& part) {
    const std::string stem = part.stem();
    const std::string small = lower(stem);
    return small.starts_with("test") || has(Strings{"__tests__", "spec", "unittests"}, small) ||
           std::ranges::any_of(Strings{"Test", "Tests", "Tester", "_test", "_tests", "-test", ".test", ".spec"},
                               [&](const std::string& end) { return stem.ends_with(end); });
  };
  return has(boilerplate, path.stem().native()) || std::any_of(path.begin(), path.end(), names_a_test);
}

// Imports are followed first, as they are certain. Only then is each thing that is still undefined looked for.
class UseGraph::Walk {
 public:
  Walk(const UseGraph& graph, std::optional<std::size_t> preferred) : graph_(graph), preferred_(preferred) {}

  void take(std::size_t file) {
    if (!reach_.files.insert(file).second) return;
    const Outline& outline = graph_.outline(file);
    defined_.insert(outline.defines.begin(), outline.defines.end());
    unsettled_.push_back(file);
    for (const Import& import : outline.imports) follow(import, file);
  }

  void take_named(const std::string& wanted) {
    std::vector<std::size_t> files;
    for (std::size_t file = 0; file < graph_.own_; ++file) {
      const std::string& name = graph_.name(file);
      if (plain_stem(name) == plain_stem(wanted) && lower_extension(name) == lower_extension(wanted))
        files.push_back(file);
    }
    take_one_of(files);
  }

  Reach finish() {
    for (; !unsettled_.empty(); unsettled_.pop_front()) {
      const std::size_t file = unsettled_.front();
      take_sources_of_headers();
      for (const std::string& needed : graph_.outline(file).needs) {
        if (looked_for_.insert(needed).second) take_definers(needed, file);
      }
    }
    std::erase_if(reach_.rivals, [this](std::size_t file) { return reach_.files.contains(file); });
    return std::move(reach_);
  }

 private:
  void follow(const Import& import, std::size_t importer) {
    if (import.kind == Import::Kind::mention && !graph_.language_.starts_at_a_file()) return;
    const ImportFinder::Found found = graph_.finder_.find(import, importer, importer >= graph_.own_);
    const bool is_header = import.kind == Import::Kind::header || import.kind == Import::Kind::system_header;
    if (is_header && !found.files.empty()) headers_.push_back(found.files.front());
    if (is_header || !found.as_written) return take_one_of(found.files);
    for (const std::size_t file : found.files) take_one_of({file});  // Modules of one name in different packages.
  }

  // stack.cpp goes with stack.h.
  void take_sources_of_headers() {
    while (!headers_.empty()) {
      const std::size_t header = headers_.back();
      headers_.pop_back();
      const auto found = graph_.sources_by_stem_.find(plain_stem(graph_.name(header)));
      if (found != graph_.sources_by_stem_.end()) take_one_of(nearest(found->second, header, ""));
    }
  }

  void take_definers(const std::string& needed, std::size_t user) {
    const auto end = graph_.definers_.lower_bound(needed + ";");  // The character after ":".
    for (auto entry = graph_.definers_.lower_bound(needed); entry != end; ++entry) {
      const bool is_it = entry->first == needed || entry->first.starts_with(needed + "::");
      if (is_it && !defined_.contains(entry->first)) take_one_of(nearest(entry->second, user, needed));
    }
  }

  [[nodiscard]] std::vector<std::size_t> nearest(std::vector<std::size_t> files, std::size_t user,
                                                 const std::string& needed) const {
    keep_best(files, [&](std::size_t file) {
      return std::pair(shared_folders(graph_.name(file), graph_.name(user)),
                       plain_stem(graph_.name(file)) == lower(needed));
    });
    return files;
  }

  void take_one_of(std::vector<std::size_t> files) {
    if (files.empty() || std::ranges::any_of(files, [this](std::size_t file) { return reach_.files.contains(file); }))
      return;
    append(files, graph_.versions_of(files.front()));
    const std::size_t taken = preferred_ && has(files, *preferred_) ? *preferred_ : files.front();
    for (const std::size_t file : files) {
      if (graph_.files_[file]->content != graph_.files_[taken]->content && !has(reach_.rivals, file))
        reach_.rivals.push_back(file);
    }
    take(taken);
  }

  const UseGraph& graph_;
  std::optional<std::size_t> preferred_;
  Reach reach_;
  std::deque<std::size_t> unsettled_;
  std::vector<std::size_t> headers_;
  std::set<std::string> defined_;
  std::set<std::string> looked_for_;
};

UseGraph::UseGraph(std::vector<const NamedFile*> files, std::size_t own, const Language& language, Strings asked_for,
                   bool is_unit)
    : files_(std::move(files)),
      own_(own),
      language_(language),
      asked_for_(std::move(asked_for)),
      finder_(names_of(files_)) {
  for (std::size_t file = 0; file < files_.size(); ++file) {
    const Outline& outline = outlines_.emplace_back(outline_of(files_[file]->content, language));
    if (file < own_) copies_[without_copy_number(name(file))].push_back(file);
    if (!language.compiles(name(file)) || (starts_a_linked_program(file) && !is_unit)) continue;
    for (const std::string& defined : outline.defines) {
      if (defined != "main") definers_[defined].push_back(file);
    }
    sources_by_stem_[plain_stem(name(file))].push_back(file);
  }
}

bool UseGraph::starts_a_linked_program(std::size_t file) const {
  return language_.entry == EntryRule::linker && outline(file).main == Outline::Main::certain;
}

std::vector<std::size_t> UseGraph::versions_of(std::size_t file) const {
  if (file >= own_) return {};
  std::vector<std::size_t> versions = copies_.at(without_copy_number(name(file)));
  const std::set<std::string>& defines = outline(file).defines;
  const auto others =
      defines.empty() || !language_.compiles(name(file)) ? definers_.end() : definers_.find(*defines.begin());
  if (others == definers_.end()) return versions;
  std::ranges::copy_if(others->second, std::back_inserter(versions), [&](std::size_t other) {
    return other < own_ && std::ranges::includes(outline(other).defines, defines);
  });
  return versions;
}

std::vector<std::size_t> UseGraph::imported_by(std::size_t file) const {
  std::vector<std::size_t> imported;
  for (const Import& import : outline(file).imports) {
    if (import.kind != Import::Kind::mention) append(imported, finder_.find(import, file, file >= own_).files);
  }
  return imported;
}

// Each file goes with the programs in the nearest folder above it that has any.
std::set<std::size_t> UseGraph::folder_of(std::size_t start) const {
  std::set<fs::path> homes;
  for (std::size_t file = 0; file < own_; ++file) {
    if (starts_a_linked_program(file)) homes.insert(fs::path(name(file)).parent_path());
  }
  const auto is_built = [](const fs::path& part) { return part == "obj" || part == "bin"; };
  std::set<std::size_t> files{start};
  for (std::size_t file = 0; file < own_; ++file) {
    const fs::path path = name(file);
    fs::path home = path.parent_path();
    while (home.has_relative_path() && !homes.contains(home)) home = home.parent_path();
    const bool is_its = !homes.contains(home) || home == fs::path(name(start)).parent_path();
    const bool is_aside = std::any_of(path.begin(), path.end(), is_built) || is_test_or_boilerplate(path) ||
                          copies_.at(without_copy_number(path)).front() != file;
    if (is_its && !is_aside && !starts_a_linked_program(file)) files.insert(file);
  }
  return files;
}

UseGraph::Reach UseGraph::reach(std::optional<std::size_t> start, std::optional<std::size_t> preferred) const {
  if (start && language_.builds_folders) return {folder_of(*start)};
  Walk walk(*this, preferred);
  if (start) walk.take(*start);
  for (std::size_t file = own_; file < size(); ++file) walk.take(file);
  for (const std::string& wanted : asked_for_) walk.take_named(wanted);
  return walk.finish();
}

}  // namespace judge
