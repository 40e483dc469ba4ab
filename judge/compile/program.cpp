#include "compile/program.h"

#include <elf.h>

#include <cstring>
#include <iterator>

namespace judge {
namespace {

std::vector<NamedFile> working_files(const std::vector<NamedFile>& data, const std::vector<NamedFile>& own) {
  std::vector<NamedFile> files = own;
  std::ranges::copy_if(data, std::back_inserter(files), [&](const NamedFile& file) {
    return std::ranges::none_of(own, [&](const NamedFile& other) {
      return is_within(file.name, other.name) || is_within(other.name, file.name);
    });
  });
  return files;
}

std::vector<NamedFile> script_files(const fs::path& folder) {
  std::vector<NamedFile> files;
  for (const fs::path& name : files_below(folder)) {
    if (!contains(name.native(), "__pycache__")) files.push_back({name, read_file(folder / name)});
  }
  return files;
}

}  // namespace

Bytes loaded_size(const fs::path& executable) {
  if (!fs::is_regular_file(executable)) return {};
  const Fd file = Fd::for_reading(executable);
  const auto read = [&file](auto& record, std::uint64_t offset) {
    return file.read_at(static_cast<std::int64_t>(offset), {reinterpret_cast<char*>(&record), sizeof record}).size() ==
           sizeof record;
  };
  Elf64_Ehdr header{};
  if (!read(header, 0) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
    return {};
  Bytes total;
  Elf64_Phdr segment{};
  for (std::uint64_t i = 0; i < header.e_phnum && read(segment, header.e_phoff + i * sizeof segment); ++i) {
    if (segment.p_type == PT_LOAD) total += bytes(std::min<std::uint64_t>(segment.p_memsz, 1ULL << 46U));
  }
  return total;
}

Program::Program(Sandbox& sandbox, Parts parts)
    : sandbox_(sandbox), parts_(std::move(parts)), static_memory_(loaded_size(parts_.folder / "program")) {
  Sandbox::make_readable(parts_.folder.path());
}

std::string Program::tidy(std::string_view errors) const {
  return replace_all(errors, parts_.folder.path().string() + "/", "");
}

Program::Runner::Runner(Program& program, Bytes memory, const Surroundings& around)
    : program_(program),
      reusable_(around.files.empty() && !around.writes),
      has_moved_in_(around.moves_in && program.language().is_script()) {
  const std::tuple kind(memory, around.console, around.processes, has_moved_in_);
  const bool tool = program.parts_.role == Role::tool;
  if (reusable_) {
    const std::scoped_lock lock(program.mutex_);
    const auto idle = std::ranges::find(program.idle_, kind, &Slot::kind);
    if (idle != program.idle_.end()) {
      slot_ = std::move(*idle);
      program.idle_.erase(idle);
    }
  }
  if (slot_) {
    if (!tool) return;
    for (const fs::path& left : entries_of(folder())) fs::remove_all(left);
    write_files(folder(), program.parts_.data);
    return;
  }
  slot_ = std::make_unique<Slot>();
  slot_->kind = kind;
  View view{.readable = program.parts_.toolchain.readable,
            .forks = tool,
            .author = program.author(),
            .memory = memory,
            .console = around.console,
            .processes = tool ? 1 : around.processes};
  view.readable.push_back(program.parts_.folder.path());
  view.data =
      working_files(has_moved_in_ ? script_files(program.parts_.folder.path()) : program.parts_.data, around.files);
  if (tool || around.writes) {
    write_files(slot_->folder.emplace().path(), std::exchange(view.data, {}));
    view.writable.push_back(folder());
  }
  slot_->box.emplace(program.sandbox_, std::move(view));
}

Program::Runner::~Runner() {
  if (!reusable_ || std::uncaught_exceptions() > 0) return;  // After a fault, its box may be in mid-run.
  const std::scoped_lock lock(program_.mutex_);
  program_.idle_.push_back(std::move(slot_));
}

std::optional<std::string> Program::Runner::written(const fs::path& name) const {
  const fs::path path = folder() / name;
  // A link would have the judge read, for the tool, a file that the sandbox hides from it.
  if (!fs::is_regular_file(path) || fs::canonical(path) != path) return std::nullopt;
  return read_file(path);
}

std::string Program::Runner::tidy(std::string_view text) const {
  const std::string working = (slot_->folder ? folder() : box().working_folder()).string() + "/";
  return replace_all(replace_all(program_.tidy(text), working + "./", ""), working, "");
}

Job Program::Runner::prepare(Job job, Bytes stated_memory) const {
  constexpr Bytes largest_stack = mebibytes(1000);  // The JVM takes no more than 1 GiB.
  const Parts& parts = program_.parts_;
  auto values = parts.toolchain.placeholders();
  values["program"] = {has_moved_in_ ? fs::path(".") : parts.folder.path()};
  values["entry"] = {parts.entry};
  values["flags"] = parts.language.flags;
  values["heap"] = {std::to_string((stated_memory + parts.language.allowance.heap).mib())};
  values["stack"] = {std::to_string(std::min(stated_memory, largest_stack).kib())};
  Command command = expand(parts.language.run, values);
  append(command, job.command);
  job.command = std::move(command);
  append(job.environment, expand(parts.language.environment, values));
  if (slot_->folder) {
    job.folder = folder();
    Sandbox::hand_over(folder(), program_.author());
  }
  return job;
}

}  // namespace judge
