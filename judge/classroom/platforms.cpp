#include "classroom/platforms.h"

#include <regex>
#include <set>

#include "base/encoding.h"

namespace judge {
namespace {

using Origins = std::vector<std::optional<Origin>>;
using Files = std::vector<HandedFile>;

// The first part of a file's path, and the rest.
std::pair<std::string, std::string> top_and_rest(const std::string& name) {
  const std::size_t slash = name.find('/');
  return {name.substr(0, std::min<std::size_t>(slash, 255)), slash == std::string::npos ? "" : name.substr(slash + 1)};
}

// Reads each file whose first part matches `pattern`.
template <typename Read>
Origins by_pattern(const Files& files, const std::regex& pattern, Read read) {
  Origins origins;
  for (const HandedFile& file : files) {
    const auto [top, rest] = top_and_rest(file.name);
    std::smatch match;
    origins.push_back(std::regex_match(top, match, pattern) ? std::optional(read(match)) : std::nullopt);
    if (std::optional<Origin>& origin = origins.back(); origin && !rest.empty())
      origin->name = fs::path(origin->name) / rest;
  }
  return origins;
}

Origins canvas(const Files& files) {
  static const std::regex pattern(
      R"((LATE_)?(anon_[A-Za-z0-9]{5})_(\d{1,18})_(.+)|([^ ]*?)(_LATE|_late)?_(\d+)_(?:(\d{1,18})_(.+)|((?:text|link)\.html)))");
  static const std::regex renamed(R"(-([1-9]|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]+)$)");
  return by_pattern(files, pattern, [](const std::smatch& match) {
    const std::string name = match.str(4) + match.str(9) + match.str(10);
    return Origin{.submitters = {{match.str(2) + match.str(7), match[5]}},
                  .name = name,
                  .restored = std::regex_replace(name, renamed, "$3"),
                  .marked_late = match[1].matched || match[6].matched,
                  .serial = parse_number<std::int64_t>(match.str(3) + match.str(8)).value_or(0)};
  });
}

Origins moodle(const Files& files) {
  static const std::regex pattern(R"((.*?)_(?:(\d+)_|_)?assignsubmission_[a-z]+_?(.*))");
  return by_pattern(files, pattern, [](const std::smatch& match) {
    return Origin{.submitters = {{match[2].matched ? match[2] : match[1], match[1]}}, .name = match[3]};
  });
}

Origins brightspace(const Files& files) {
  static const std::regex pattern(R"((\d+)-\d+ ?- (.+?) - ([^-]*\d{4}[^-]*?)(?: - (.+))?)");
  Origins origins = by_pattern(files, pattern, [](const std::smatch& match) {
    // Some sites put the user name first.
    const std::string who = match[2];
    const std::size_t dash = who.find(" - ");
    const Submitter submitter = dash == std::string::npos
                                    ? Submitter{match[1], who}
                                    : Submitter{match[1], who.substr(dash + 3), {who.substr(0, dash)}};
    return Origin{.submitters = {submitter}, .name = match[4], .time = match[3]};
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].name == "index.html") origins[i] = Origin{.is_record = true};
  }
  return origins;
}

struct Receipts {
  std::map<std::string, Submitter> submitters;  // By TITLE_USERNAME.
  std::map<std::string, std::string> original_names;
  std::string title;

  void read(const std::string& prefix, const fs::path& path) {
    const std::string text = decode_text(Fd::for_reading(path).head(kibibytes(256)));
    std::string original;
    for (const std::string_view line : lines_of(text)) {
      const std::string value(trim(line.substr(line.find(':') + 1)));
      const std::size_t bracket = value.rfind(" (");
      // Only the first line says who: the later ones may be the student's own comment.
      if (line.data() == text.data() && bracket != std::string::npos) {
        const std::string user = value.substr(bracket + 2, value.size() - bracket - 3);
        if (prefix.ends_with("_" + user)) {
          submitters[prefix] = {user, value.substr(0, bracket)};
          title = prefix.substr(0, prefix.size() - user.size());
        }
      }
      if (trim(line).starts_with("Original filename:")) original = fs::path(value).filename();
      if (trim(line).starts_with("Filename:") && value.starts_with(prefix) && !original.empty())
        original_names[value] = original;
    }
  }
};

Origins blackboard(const Files& files) {
  static const std::regex pattern(R"((.+_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt))");
  Origins origins = by_pattern(files, pattern, [](const std::smatch& match) {
    return Origin{.submitters = {{match[1]}},
                  .name = match[6],
                  .time = match.format("$2 $3:$4:$5"),
                  .is_record = !match[6].matched};
  });
  Receipts receipts;
  std::optional<std::string> shared;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::optional<Origin>& origin = origins[i];
    if (!origin) continue;
    const std::string& prefix = origin->submitters.front().id;
    if (origin->is_record && !files[i].path.empty()) receipts.read(prefix, files[i].path);
    shared = shared ? std::string(shared->begin(), std::ranges::mismatch(*shared, prefix).in1) : prefix;
  }
  const std::string title =
      !receipts.title.empty() || !shared ? receipts.title : shared->substr(0, shared->rfind('_') + 1);
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::optional<Origin>& origin = origins[i];
    if (!origin) continue;
    Submitter& who = origin->submitters.front();
    who = receipts.submitters.contains(who.id) ? receipts.submitters[who.id]
                                               : Submitter{who.id.substr(who.id.starts_with(title) ? title.size() : 0)};
    if (receipts.original_names.contains(files[i].name)) origin->name = receipts.original_names[files[i].name];
  }
  return origins;
}

Origins gradescope(const Files& files) {
  Origins origins(files.size());
  const auto index = std::ranges::find(files, "submission_metadata.yml", &HandedFile::name);
  if (index == files.end() || index->path.empty()) return origins;
  std::map<std::string, Origin> known;
  const Yaml metadata = Yaml::parse(read_text(index->path, mebibytes(256)), index->listed);
  for (const Yaml& entry : metadata.entries()) {
    Origin& origin = known[entry.key()] = {.time = entry[":created_at"].text_or("")};
    for (const Yaml& person : entry[":submitters"].items()) {
      const std::string email = person[":email"].text_or("");
      const std::string name = person[":name"].text_or("");
      const std::string sid = person[":sid"].text_or("");
      origin.submitters.push_back({!sid.empty() ? sid : (email.empty() ? name : email), name, {email}});
    }
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto [top, rest] = top_and_rest(files[i].name);
    if (&files[i] == &*index) origins[i] = Origin{.is_record = true};
    if (known.contains(top) && !known[top].submitters.empty())
      origins[i].emplace(known[top]).name = rest.empty() ? top : rest;
  }
  return origins;
}

// A folder or a file for each student.
Origins plain(const Files& files) {
  Origins origins;
  for (const HandedFile& file : files) {
    const auto [top, rest] = top_and_rest(file.name);
    const bool in_folder = contains(file.name, "/");
    fs::path stem = fs::path(top).stem();
    if (lower_extension(stem) == ".tar" || lower_extension(top) == ".txt") stem = stem.stem();
    const bool stray = top.empty() || top == ".." || (file.litter && !in_folder);
    origins.push_back(stray ? std::nullopt
                            : std::optional(Origin{.submitters = {{in_folder ? top : stem.string()}},
                                                   .name = in_folder ? rest : top}));
  }
  return origins;
}

// The platform whose naming fits at least half of the top-level entries.
std::optional<Recognition> known_platform(const Files& files) {
  constexpr std::pair<Platform, Origins (*)(const Files&)> readers[] = {{Platform::gradescope, gradescope},
                                                                        {Platform::blackboard, blackboard},
                                                                        {Platform::moodle, moodle},
                                                                        {Platform::brightspace, brightspace},
                                                                        {Platform::canvas, canvas}};
  for (const auto& [platform, read] : readers) {
    Origins origins = read(files);
    std::set<std::string> fitting;
    std::set<std::string> others;
    for (std::size_t i = 0; i < files.size(); ++i) {
      const std::optional<Origin>& origin = origins[i];
      if (origin ? !origin->submitters.empty() : !files[i].litter)
        (origin ? fitting : others).insert(top_and_rest(files[i].name).first);
    }
    // Only Canvas's pattern is loose enough to fit a name by chance.
    if (!fitting.empty() && (platform != Platform::canvas || fitting.size() >= others.size()))
      return Recognition{platform, std::move(origins)};
  }
  return std::nullopt;
}

// The one folder that holds everything but litter; empty if there is none.
std::string wrapper_of(const Files& files) {
  std::set<std::string> tops;
  for (const HandedFile& file : files) {
    const bool outside = file.name.starts_with("..") || file.name.starts_with('/');
    if (!outside && (!file.litter || contains(file.name, "/")))
      tops.insert(contains(file.name, "/") ? top_and_rest(file.name).first : "");
  }
  return tops.size() == 1 ? *tops.begin() : "";
}

}  // namespace

Recognition recognise(Files& files, bool from_archive,
                      const std::function<bool(const std::string&)>& is_student_folder) {
  if (std::optional<Recognition> known = known_platform(files)) return std::move(*known);
  if (const std::string wrapper = wrapper_of(files); !wrapper.empty()) {
    Files inner = files;
    for (HandedFile& file : inner) {
      if (file.name.starts_with(wrapper + "/")) file.name.erase(0, wrapper.size() + 1);
    }
    Recognition found = recognise(inner, false, is_student_folder);
    if (found.platform != Platform::plain || (from_archive && !is_student_folder(wrapper))) {
      files = std::move(inner);
      return found;
    }
  }
  return {Platform::plain, plain(files)};
}

}  // namespace judge
