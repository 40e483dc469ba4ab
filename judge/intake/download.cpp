#include "intake/download.h"

#include "base/formats/archive.h"
#include "base/text/encoding.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

using HandedFiles = std::vector<HandedFile>;

constexpr std::size_t most_downloads = 50;

// The one folder that holds everything but litter; empty if there is none.
std::string wrapper_of(const HandedFiles& files) {
  std::set<std::string> tops;
  for (const HandedFile& file : files) {
    const bool outside = file.name.starts_with("..") || file.name.starts_with('/');
    if (!outside && !file.ignored && (!file.litter || contains(file.name, "/")))
      tops.insert(contains(file.name, "/") ? top_and_rest(file.name).first : "");
  }
  return tops.size() == 1 ? *tops.begin() : "";
}

HandedFiles unwrapped(HandedFiles files, const std::string& wrapper) {
  for (HandedFile& file : files) {
    if (file.name.starts_with(wrapper + "/")) file.name.erase(0, wrapper.size() + 1);
  }
  return files;
}

class DownloadReader {
 public:
  DownloadReader(const Assignment& assignment, const Sheet* roster, Download& download)
      : assignment_(assignment), roster_(roster), download_(download), first_(assignment.problems.front().problem) {}

  void read(const fs::path& path) {
    const HandedFiles files = list(path, "");
    if (files.empty()) throw InputError(path, "there are no files in it", "give the folder or archive of submissions");
    if (!take_known(files) && !take_several(files)) take_plain(files, full_path(path).stem(), !fs::is_directory(path));
    download_.evidence = download_.platform == Platform::plain
                             ? "its names are no platform's"
                             : fmt::format("{} of its {} names at the top fit {}'s pattern", fitting_,
                                           fitting_ + others_, name_of(download_.platform));
  }

 private:
  HandedFiles list(const fs::path& path, const std::string& listed) {
    HandedFiles files = list_files(path, download_.scratch.emplace_back().path(), first_.submissions.encoding);
    for (HandedFile& file : files) {
      file.listed.insert(0, listed);
      file.ignored = is_ignored(file, assignment_);
    }
    return files;
  }

  [[nodiscard]] Listing listing_of(const HandedFiles& files, const std::string& wrapper = "") const {
    Listing listing{.wrapper = wrapper, .problem_ids = assignment_.problem_ids(), .roster = roster_};
    for (const HandedFile& file : files) {
      const bool is_dismissed = file.litter || file.ignored;
      listing.files.push_back(
          {file.name, file.path, is_dismissed,
           !is_dismissed && (!file.trouble.empty() || may_hold_code(file.name, first_.submissions.languages))});
    }
    return listing;
  }

  // Looks through any folders that wrap the files, and takes those off their names if there is a platform inside.
  [[nodiscard]] std::optional<Recognition> recognise(HandedFiles& files) const {
    if (std::optional<Recognition> known = recognise_platform(listing_of(files))) return known;
    const std::string wrapper = wrapper_of(files);
    if (wrapper.empty() || is_on_roster(wrapper)) return std::nullopt;
    HandedFiles inner = unwrapped(files, wrapper);
    std::optional<Recognition> known = recognise(inner);
    if (known) files = std::move(inner);
    return known;
  }

  bool take_known(HandedFiles files) {
    std::optional<Recognition> known = recognise(files);
    if (known) take(std::move(files), std::move(*known));
    return known.has_value();
  }

  // Brightspace splits a large class over several zips, and teachers download each section on its own.
  bool take_several(const HandedFiles& files) {
    if (const std::string wrapper = wrapper_of(files); !wrapper.empty()) return take_several(unwrapped(files, wrapper));
    std::map<std::string, HandedFiles> parts;
    for (const HandedFile& file : files) parts[top_and_rest(file.name).first].push_back(file);
    std::map<std::string, Platform> platforms;
    std::set<std::string> people;
    std::size_t others = 0;
    for (const auto& [top, part] : parts.size() <= most_downloads ? parts : decltype(parts){}) {
      HandedFiles names = names_inside(top, part);
      const std::optional<Recognition> known = is_on_roster(fs::path(top).stem()) ? std::nullopt : recognise(names);
      others += static_cast<std::size_t>(!known &&
                                         std::ranges::any_of(listing_of(part).files, &Listing::File::may_hold_code));
      if (!known || (!platforms.empty() && known->platform != platforms.begin()->second)) continue;
      platforms[top] = known->platform;
      for (const std::optional<Origin>& origin : known->origins) {
        if (origin && !origin->submitters.empty()) people.insert(origin->submitters.front().id);
      }
    }
    // Students who all gave their file the same name, such as hw_1_2_sum.py, are not so many downloads.
    if (platforms.size() <= others || people.size() < std::min<std::size_t>(platforms.size(), 2)) return false;
    for (const auto& [top, part] : parts) {
      const HandedFile& first = part.front();
      const bool is_packed = platforms.contains(top) && !contains(first.name, "/");
      if (platforms.contains(top) &&
          take_known(is_packed ? list(first.path, first.listed + "/") : unwrapped(part, top)))
        continue;
      for (const HandedFile& file : part) download_.files.push_back({file, std::nullopt, file.listed});
    }
    return true;
  }

  // Without unpacking anything, as an archive is far more often one student's.
  [[nodiscard]] HandedFiles names_inside(const std::string& top, const HandedFiles& part) const {
    const HandedFile& first = part.front();
    if (contains(first.name, "/")) return unwrapped(part, top);
    HandedFiles names;
    if (first.ignored || first.path.empty() || !is_archive_name(first.name)) return names;
    for (const std::string& name : archive_names(first.path)) {
      if (!name.starts_with("__MACOSX")) names.push_back({.name = decode_name(name, first_.submissions.encoding).text});
    }
    return names;
  }

  // A lone folder is one student's, unless it only wraps the class.
  void take_plain(HandedFiles files, const std::string& around, bool from_archive) {
    const std::string wrapper = wrapper_of(files);
    HandedFiles inner = unwrapped(files, wrapper);
    const auto is_own_work = [&](const HandedFile& file) {
      const std::string stem = fs::path(top_and_rest(file.name).first).stem();
      return file.litter || file.ignored || has_starting_name(stem) ||
             std::ranges::any_of(assignment_.problem_ids(),
                                 [&](const std::string& id) { return same_ignoring_case(stem, id); });
    };
    const auto is_enrolled = [&](const HandedFile& file) {
      return is_on_roster(fs::path(top_and_rest(file.name).first).stem());
    };
    const bool holds_class = !wrapper.empty() && (from_archive || contains(lower(wrapper), "submissions") ||
                                                  std::ranges::any_of(inner, is_enrolled));
    if (holds_class && !is_on_roster(wrapper) && !std::ranges::all_of(inner, is_own_work))
      return take_plain(std::move(inner), wrapper, false);
    Origins origins = plain_format().read_names(listing_of(files, around));
    take(std::move(files), {Platform::plain, std::move(origins)});
  }

  void take(HandedFiles files, Recognition known) {
    download_.platform = known.platform;
    fitting_ += known.fitting;
    others_ += known.others;
    for (std::size_t i = 0; i < files.size(); ++i) {
      const std::string& listed = files[i].listed;
      std::string upload = listed.substr(0, listed.size() - files[i].name.size()) + top_and_rest(files[i].name).first;
      download_.files.push_back({std::move(files[i]), std::move(known.origins[i]), std::move(upload)});
    }
  }

  [[nodiscard]] bool is_on_roster(const std::string& name) const {
    return roster_ != nullptr && roster_->mentions(name);
  }

  const Assignment& assignment_;
  const Sheet* roster_;
  Download& download_;
  const Problem& first_;
  std::size_t fitting_ = 0;
  std::size_t others_ = 0;
};

std::optional<Sheet> sheet_of(const Assignment& assignment) {
  return assignment.roster.empty() ? std::nullopt : std::optional(Sheet::load(assignment.roster, assignment.encoding));
}

Roster roster_for(const Download& download, const Sheet& sheet, const Assignment& assignment) {
  RosterClues clues{
      .platform = download.platform,
      .column = assignment.column.empty() ? assignment.name : assignment.column,
      .column_place = assignment.file[assignment.column.empty() ? "roster" : "column"].place(),
      .locale = assignment.locale,
      .due = assignment.due,
      .may_lack_column = assignment.column.empty() && !assignment.course.roster.empty() && !assignment.file["roster"],
      .comments = assignment.comments};
  for (const Download::File& file : download.files) {
    if (!file.origin) continue;
    for (const Submitter& submitter : file.origin->submitters) {
      clues.ids.insert(folded(submitter.id));
      clues.names.insert(folded(submitter.name));
    }
  }
  clues.ids.erase("");
  clues.names.erase("");
  return Roster::read(sheet, clues);
}

}  // namespace

Download Download::of_people(Strings known, const Assignment& assignment) {
  Download download{.known = std::move(known)};
  if (const std::optional<Sheet> sheet = sheet_of(assignment))
    download.roster = roster_for(download, *sheet, assignment);
  return download;
}

Download Download::read(const fs::path& path, const Assignment& assignment) {
  const std::optional<Sheet> sheet = sheet_of(assignment);
  Download download;
  DownloadReader(assignment, sheet ? &*sheet : nullptr, download).read(path);
  if (sheet) download.roster = roster_for(download, *sheet, assignment);
  return download;
}

}  // namespace judge
