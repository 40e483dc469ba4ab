#include "base/formats/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <memory>
#include <optional>

#include "base/error.h"
#include "base/os/shutdown.h"
#include "base/text/encoding.h"
#include "base/text/strings.h"
#include "base/text/utf8_locale.h"

namespace judge {
namespace {

constexpr std::size_t longest_name = 255;
constexpr std::size_t longest_path = 2048;
constexpr std::size_t most_path_parts = 24;

std::string archive_error(archive* handle) {
  const char* text = archive_error_string(handle);
  return text == nullptr ? "unknown error" : text;
}

// A zip that does not mark its names as UTF-8 has them in the code page of the machine that made it. There, the byte of
// a backslash can be the second half of a character, so it parts folders only after an ASCII byte.
std::string entry_name(archive_entry* entry) {
  const char* raw = archive_entry_pathname(entry);
  if (raw == nullptr) raw = archive_entry_pathname_utf8(entry);
  std::string name = raw == nullptr ? "" : raw;
  const bool unicode = is_utf8(name);
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (name[at] == '\\' && (unicode || at == 0 || static_cast<unsigned char>(name[at - 1]) < 0x80)) name[at] = '/';
  }
  return name;
}

// Why a file could not be made, if its name is to blame. Anything else, such as a full disk, is our fault.
std::string name_trouble(int error, const fs::path& path) {
  if (error == EEXIST || error == ENOTDIR || error == EISDIR) return "another entry has the same name";
  if (error == ENAMETOOLONG) return "its path is too long";
  if (error == EILSEQ || error == EINVAL) return "the file system does not take its name";
  throw_system_fault("write", path.native(), error);
}

std::optional<std::string> unsafe_path(const std::string& name) {
  if (name.empty()) return "its name cannot be read";
  const std::vector<std::string_view> parts = split(name, '/');
  if (name.starts_with('/') || has(parts, "..")) return "its path leads outside the archive";
  const bool long_part = std::ranges::any_of(parts, [](std::string_view part) { return part.size() > longest_name; });
  if (long_part || name.size() > longest_path || parts.size() > most_path_parts) return "its path is too long";
  return std::nullopt;
}

bool start_reading(archive* reader, const Fd& file) {
  for (const auto support :
       {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_7zip,
        archive_read_support_format_rar, archive_read_support_format_rar5, archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(reader);
  }
  return archive_read_open_fd(reader, file.get(), 1 << 16) == ARCHIVE_OK;
}

class Unpacker {
 public:
  Unpacker(const fs::path& path, const fs::path& target, const UnpackLimits& limits)
      : path_(path), target_(target), limits_(limits), file_(Fd::for_reading(path)) {
    if (!start_reading(reader_.get(), file_)) refuse_damaged();
  }

  std::vector<Refusal> run() {
    archive_entry* entry = nullptr;
    for (std::size_t count = 1;; ++count) {
      const int status = archive_read_next_header(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) break;
      if (status == ARCHIVE_FATAL) refuse_damaged();
      if (count > limits_.entries)
        throw InputError(path_, {"it holds more than {} entries, which is the limit", limits_.entries});
      const std::string name = entry_name(entry);
      auto reason = status == ARCHIVE_FAILED ? "it is damaged: " + archive_error(reader_.get()) : take(entry, name);
      if (reason) refused_.push_back({name, std::move(*reason)});
    }
    make_links();
    return refused_;
  }

 private:
  // Returns the reason, if the entry is refused.
  std::optional<std::string> take(archive_entry* entry, const std::string& name) {
    if (auto reason = unsafe_path(name)) return reason;
    const fs::path path = target_ / name;
    std::error_code clash;
    if (archive_entry_filetype(entry) == AE_IFDIR || name.ends_with('/')) {
      fs::create_directories(path, clash);  // An empty folder may be all there is of a student.
      return std::nullopt;
    }
    if (const char* link = archive_entry_symlink(entry); link != nullptr && limits_.inner_links) {
      links_.emplace_back(name, link);
      return std::nullopt;
    }
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
      return "it is a link or a device, not a file";
    if (archive_entry_is_encrypted(entry) != 0) return "it is locked with a password";
    fs::create_directories(path.parent_path(), clash);
    if (clash) return name_trouble(clash.value(), path);
    const Fd out(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!out) return name_trouble(errno, path);
    std::optional<std::string> reason = copy_data(out, path, Bytes{archive_entry_size(entry)});
    if (reason) fs::remove(path, clash);
    return reason;
  }

  // The stated size may be a lie, so the bytes are counted as well.
  std::optional<std::string> copy_data(const Fd& out, const fs::path& path, Bytes stated) {
    const auto too_large = [&] { return "it is larger than " + to_string(limits_.each_file); };
    if (stated > limits_.each_file) {
      if (archive_format(reader_.get()) != ARCHIVE_FORMAT_ZIP) count(stated);  // Only a zip can skip without unpacking.
      return too_large();
    }
    Bytes size;
    char buffer[1 << 16];
    while (const la_ssize_t got = archive_read_data(reader_.get(), buffer, sizeof buffer)) {
      if (got == ARCHIVE_FATAL) refuse_damaged();
      if (got < 0) return "it is damaged: " + archive_error(reader_.get());
      count({got});
      if ((size += {got}) > limits_.each_file) return too_large();
      out.write({buffer, static_cast<std::size_t>(got)}, path.native());
    }
    // A network file system reports a full disk only when a descriptor is closed.
    if (::close(::fcntl(out.get(), F_DUPFD_CLOEXEC, 0)) != 0) throw_system_fault("write", path.native());
    stall_if_shutting_down();
    return std::nullopt;
  }

  void count(Bytes size) {
    if ((total_ += size) > limits_.total) {
      throw InputError(path_, {"it unpacks to more than {}, which is the limit", to_string(limits_.total)});
    }
  }

  // Made last, so that no file is written through one, and checked after that, as one may lead through another.
  void make_links() {
    const fs::path root = fs::canonical(target_);
    const auto stays_inside = [&](const fs::path& path) {
      std::error_code loops;
      return is_within(fs::weakly_canonical(path, loops), root) && !loops;
    };
    for (const auto& [name, link] : links_) {
      std::error_code clash;
      if (!stays_inside((root / name).parent_path())) continue;
      fs::create_directories((root / name).parent_path(), clash);
      fs::create_symlink(link, root / name, clash);
    }
    for (const auto& [name, link] : links_) {
      std::error_code loops;
      if (stays_inside(root / name) && fs::exists(root / name, loops)) continue;
      if (stays_inside((root / name).parent_path())) fs::remove(root / name, loops);
      refused_.push_back({name, "it is a link that leads outside the archive"});
    }
  }

  [[noreturn]] void refuse_damaged() const {
    throw InputError(path_, {"cannot unpack it ({})", archive_error(reader_.get())}, "download or pack it again");
  }

  const Utf8Locale locale_;
  const fs::path& path_;
  const fs::path& target_;
  const UnpackLimits& limits_;
  const Fd file_;
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(), archive_read_free};
  Bytes total_;
  std::vector<std::pair<std::string, std::string>> links_;
  std::vector<Refusal> refused_;
};

}  // namespace

bool is_archive_name(const fs::path& path) {
  return has(Strings{".zip", ".kpp", ".tar", ".tgz", ".tbz2", ".txz", ".7z", ".rar"}, lower_extension(path)) ||
         (lower_extension(path.stem()) == ".tar" && has(Strings{".gz", ".bz2", ".xz", ".zst"}, lower_extension(path)));
}

std::vector<Refusal> unpack(const fs::path& archive, const fs::path& target, const UnpackLimits& limits) {
  return Unpacker(archive, target, limits).run();
}

Strings archive_names(const fs::path& path) {
  constexpr std::size_t most_names = 200;
  constexpr Bytes most_skipped = mebibytes(128);  // Only a zip can skip an entry without unpacking it.
  const Utf8Locale locale;
  const Fd file = Fd::for_reading(path);
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
  Strings names;
  Bytes skipped;
  archive_entry* entry = nullptr;
  if (!start_reading(reader.get(), file)) return names;
  while (names.size() < most_names && skipped < most_skipped &&
         archive_read_next_header(reader.get(), &entry) != ARCHIVE_EOF && entry != nullptr) {
    names.push_back(entry_name(entry));
    skipped += {archive_entry_size(std::exchange(entry, nullptr))};
  }
  return names;
}

void publish_zip(const fs::path& folder, const fs::path& zip) {
  const Utf8Locale locale;
  AtomicFile out(zip);
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](bool ok) {
    if (!ok) throw Fault("cannot write {}: {}", zip.string(), archive_error(writer.get()));
  };
  require(archive_write_set_format_zip(writer.get()) == ARCHIVE_OK &&
          archive_write_open_fd(writer.get(), out.fd().get()) == ARCHIVE_OK);
  std::vector<fs::path> paths;
  for (const auto& found : fs::recursive_directory_iterator(folder)) {
    if (found.is_regular_file()) paths.push_back(found.path());
  }
  std::ranges::sort(paths);
  for (const fs::path& path : paths) {
    const Fd file = Fd::for_reading(path);
    const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.lexically_relative(folder).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (runs ? 0755 : 0644));
    archive_entry_set_size(entry.get(), file.size().count);
    require(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
    require(file.each_piece(
        [&](std::string_view piece) { return archive_write_data(writer.get(), piece.data(), piece.size()) >= 0; }));
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  out.commit();
}

}  // namespace judge
