#include "intake/handed_file.h"

#include "base/formats/archive.h"
#include "base/os/temp.h"
#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "source/notebook.h"
#include "source/project/imports.h"

namespace judge {
namespace {

constexpr UnpackLimits download_limits{mebibytes(8192), mebibytes(256), 1'000'000};

constexpr int deepest_folder = 40;
constexpr Bytes most_data_of_an_upload = mebibytes(8);

bool is_litter(const fs::path& path, bool is_folder, int depth) {
  const std::string name = lower(path.filename().native());
  if (name.starts_with('.') || name == "__macosx") return true;
  if (is_folder) {
    return fs::exists(path / own_folder) ||
           (depth > 0 && (name.starts_with("cmake-build-") || name.ends_with(".dsym") || name.ends_with(".xcodeproj") ||
                          has(Strings{"cmakefiles", "node_modules", "__pycache__", "venv", "nbproject"}, name)));
  }
  return name.ends_with('~') ||
         has(Strings{"thumbs.db", "desktop.ini", "a.out", "tempcoderunnerfile.cpp", "tempcoderunnerfile.py"}, name) ||
         (depth > 0 && has(Strings{".o", ".obj", ".exe", ".class", ".pyc", ".pdb", ".ilk", ".gch", ".iml", ".sln",
                                   ".vcxproj", ".cbp"},
                           lower_extension(path)));
}

class Lister {
 public:
  explicit Lister(const std::string& encoding) : encoding_(encoding) {}

  std::vector<HandedFile> of_folder(const fs::path& folder, int depth) {
    add_folder(folder, {}, depth);
    return std::move(files_);
  }

  std::vector<HandedFile> of_archive(const fs::path& archive, const fs::path& scratch, const UnpackLimits& limits,
                                     int depth) {
    const std::vector<Refusal> refused = unpack(archive, scratch, limits);
    add_folder(scratch, {}, depth);
    for (const Refusal& refusal : refused) {
      const std::string name = decode_name(refusal.entry, encoding_).text;
      files_.push_back({.listed = name, .name = name, .trouble = refusal.reason});
    }
    return std::move(files_);
  }

 private:
  void add_folder(const fs::path& folder, const Decoded& above, int depth) {
    for (const fs::path& path : entries_of(folder)) {
      const Decoded own = decode_name(path.filename().native(), encoding_);
      const std::string listed = above.text + replace_all(own.text, "\\", "/");
      const fs::file_status status = fs::symlink_status(path);
      HandedFile file{.listed = listed,
                      .name = listed,
                      .guessed = own.guessed.empty() ? above.guessed : own.guessed,
                      .litter = is_litter(path, fs::is_directory(status), depth)};
      if (fs::is_directory(status) && !file.litter && depth < deepest_folder) {
        add_inner_folder(path, {listed + "/", file.guessed}, depth);
        continue;
      }
      if (fs::is_regular_file(status)) {
        file.path = path;
      } else if (!file.litter) {
        file.trouble = fs::is_directory(status) ? "it is nested too deep" : "it is a link or a device, not a file";
      }
      files_.push_back(std::move(file));
    }
  }

  void add_inner_folder(const fs::path& folder, const Decoded& name, int depth) {
    const std::size_t before = files_.size();
    try {
      add_folder(folder, name, depth + 1);
      if (files_.size() == before && depth < 2)
        files_.push_back({.listed = name.text, .name = name.text, .litter = true});
    } catch (const std::runtime_error& error) {
      files_.push_back({.listed = name.text, .name = name.text, .trouble = error.what()});
    }
  }

  const std::string& encoding_;
  std::vector<HandedFile> files_;
};

// Some platforms and editors take source only as text: main.cpp.txt, and its second copy main.cpp-1.txt.
std::string without_disguise(const std::string& name, const LanguageTable& languages) {
  const std::string bare = fs::path(without_copy_number(name)).replace_extension();
  return lower_extension(name) == ".txt" && languages.is_code(bare) ? bare : name;
}

bool is_document(const std::string& name) {
  static const Strings extensions =
      words_of(".pdf .doc .docx .odt .rtf .pages .ppt .pptx .png .jpg .jpeg .gif .heic .mp4 .mov");
  return has(extensions, lower_extension(name));
}

// Opens one upload: a file, or an archive with all that is in it.
class Opener {
 public:
  Opener(const Assignment& assignment, const ArchiveLimits& limits)
      : assignment_(assignment), limits_(limits), first_(assignment.problems.front().problem) {}

  std::vector<HandedFile> run(HandedFile file) {
    open(std::move(file));
    return std::move(opened_);
  }

 private:
  void open(HandedFile file) {
    file.ignored = file.ignored || is_ignored(file, assignment_);
    try {
      if (!file.litter && !file.ignored && !file.path.empty() && is_archive_name(file.name)) return open_archive(file);
      if (!file.litter && !file.path.empty()) load(file);
    } catch (const InputError& error) {
      file.trouble = error.diagnostic.advice();
    }
    file.path.clear();
    opened_.push_back(std::move(file));
  }

  void open_archive(const HandedFile& file) {
    if (++archives_ > limits_.count)
      throw InputError(nowhere,
                       {"it is one of more than {} archives within an archive, which is the limit", limits_.count});
    const TempDir scratch;
    std::vector<HandedFile> inside =
        Lister(first_.submissions.encoding).of_archive(file.path, scratch.path(), limits_.each, 1);
    if (inside.empty()) throw InputError(nowhere, "it is an empty archive");
    for (HandedFile& inner : inside) {
      inner.listed = file.listed + "/" + inner.listed;
      inner.name = fs::path(file.name).replace_extension().string() + "/" + inner.name;
      open(std::move(inner));
    }
  }

  void load(HandedFile& file) {
    const Bytes size = Fd::for_reading(file.path).size();
    const std::string name = without_disguise(file.name, first_.submissions.languages);
    const auto knows_it = [&](const AssignedProblem& one) { return one.problem.submissions.languages.is_code(name); };
    if (std::ranges::none_of(assignment_.problems, knows_it)) {
      if (size > largest_data_file || is_document(name) || (data_ += size) > most_data_of_an_upload) return;
      file.data = read_file(file.path);
    } else if (!file.ignored) {
      const Bytes most = is_notebook(name) ? largest_source : largest_handed_source;  // A notebook holds its pictures.
      if (size > most)
        throw InputError(nowhere, {"it is larger than {}, which is the limit for a source file", to_string(most)});
      file.code = SavedFile::of(file.name = name, read_file(file.path), first_.submissions.encoding);
    }
  }

  const Assignment& assignment_;
  const ArchiveLimits& limits_;
  const Problem& first_;
  int archives_ = 0;
  Bytes data_;
  std::vector<HandedFile> opened_;
};

// A pattern may stand for the whole path, or for any run of its parts.
bool names_path(const std::string& pattern, const std::string& path, bool as_glob) {
  const std::string wanted = case_folded(pattern.ends_with('/') ? pattern.substr(0, pattern.size() - 1) : pattern);
  const std::string whole = case_folded(path);
  for (std::string_view rest = whole;; rest.remove_prefix(rest.find('/') + 1)) {
    if ((std::string(rest) + "/").starts_with(wanted + "/") || (as_glob && glob_matches(wanted, rest))) return true;
    if (!contains(rest, "/")) return false;
  }
}

}  // namespace

std::vector<HandedFile> list_files(const fs::path& path, const fs::path& scratch, const std::string& encoding,
                                   int depth) {
  if (fs::is_regular_file(path) && is_archive_name(path))
    return Lister(encoding).of_archive(path, scratch, download_limits, depth);
  if (!fs::is_directory(path)) {
    throw InputError(path, fs::exists(path) ? "not a folder or an archive" : "no such file",
                     "give a folder, a zip or a tar file of submissions");
  }
  return Lister(encoding).of_folder(path, depth);
}

std::vector<HandedFile> open_handed(HandedFile file, const Assignment& assignment, const ArchiveLimits& limits) {
  return Opener(assignment, limits).run(std::move(file));
}

bool may_hold_code(const std::string& name, const LanguageTable& languages) {
  return is_archive_name(name) || languages.is_code(without_disguise(name, languages));
}

// "*.txt" does not dismiss main.cpp.txt, which is source.
bool is_ignored(const HandedFile& file, const Assignment& assignment) {
  const LanguageTable& languages = assignment.problems.front().problem.submissions.languages;
  return std::ranges::any_of(assignment.ignored, [&](const std::string& pattern) {
    return std::ranges::any_of(Strings{file.listed, file.name}, [&](const std::string& path) {
      return names_path(pattern, path, false) || names_path(pattern, without_disguise(path, languages), true);
    });
  });
}

}  // namespace judge
