#include "source/project/import_mending.h"

namespace judge {
namespace {

// What Visual Studio writes into a new project, and what stands for each where it is absent.
const std::map<std::string, std::string> visual_studio_headers{{"stdafx.h", "<stdio.h>"},
                                                               {"pch.h", "<stddef.h>"},
                                                               {"targetver.h", "<stddef.h>"},
                                                               {"sdkddkver.h", "<stddef.h>"},
                                                               {"tchar.h", "<stddef.h>"}};

class ImportMender {
 public:
  ImportMender(std::vector<NamedFile>& files, const Language& language, const Strings& included)
      : files_(files), language_(language), included_(included) {}

  std::set<std::size_t> run() {
    Strings names;
    for (const NamedFile& file : files_) names.push_back(language_.owns(file.name) ? file.name : "");
    const ImportFinder finder(names);
    for (std::size_t file = 0; file < files_.size(); ++file) {
      if (!names[file].empty()) mend(file, finder);
    }
    for (const auto& [file, name] : wanted_names_) {
      if (!found_as_written_.contains(file) && !has(names, name)) names[file] = files_[file].name = name;
    }
    return imported_;
  }

 private:
  void mend(std::size_t file, const ImportFinder& finder) {
    const std::string& text = files_[file].content;
    std::string mended;
    std::string_view::const_iterator copied = text.data();
    for (const Import& import : outline_of(text, language_).imports) {
      if (import.kind == Import::Kind::mention || import.name.starts_with("reference/")) continue;
      const ImportFinder::Found found = finder.find(import, file, has(included_, files_[file].name));
      imported_.insert(found.files.begin(), found.files.end());
      if (found.as_written) {
        found_as_written_.insert(found.files.begin(), found.files.end());
      } else if (import.kind == Import::Kind::module) {
        if (!found.files.empty()) want_name(found.files.front(), fs::path(import.name).stem());
      } else if (const std::string header = header_for(import, file, found); !header.empty()) {
        mended.append(copied, import.written.begin()).append(header);
        copied = import.written.end();
      }
    }
    if (!mended.empty()) files_[file].content = mended.append(copied, text.data() + text.size());
  }

  void want_name(std::size_t file, const std::string& stem) {
    fs::path path = files_[file].name;
    wanted_names_[file] = path.replace_filename(stem + lower_extension(path));
  }

  [[nodiscard]] std::string header_for(const Import& import, std::size_t file, const ImportFinder::Found& found) const {
    if (found.files.empty()) {
      const auto stand_in = visual_studio_headers.find(lower(import.name));
      return stand_in == visual_studio_headers.end() ? "" : stand_in->second;
    }
    const fs::path folder = fs::path("/" + files_[file].name).parent_path();
    return '"' + fs::path("/" + files_[found.files.front()].name).lexically_relative(folder).string() + '"';
  }

  std::vector<NamedFile>& files_;
  const Language& language_;
  const Strings& included_;
  std::set<std::size_t> imported_;
  std::set<std::size_t> found_as_written_;
  std::map<std::size_t, std::string> wanted_names_;
};

}  // namespace

std::set<std::size_t> mend_imports(std::vector<NamedFile>& files, const Language& language, const Strings& included) {
  return ImportMender(files, language, included).run();
}

}  // namespace judge
