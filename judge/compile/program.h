#pragma once

#include "compile/toolchain.h"
#include "sandbox/box.h"
#include "source/source.h"

namespace judge {

// What a run finds, beyond the program.
struct Surroundings {
  std::vector<NamedFile> files;  // For the working folder, in place of any of the program's data that they clash with.
  bool writes = false;           // Otherwise, what a submission writes there is capped as scratch.
  Console console = Console::none;
  int processes = 1;
  bool moves_in = false;  // A script runs from the working folder, so that the files there lie beside it.
};

// Something that can be run, any number of times and from any number of threads.
class Program {
 public:
  struct Parts {
    TempDir folder;
    Language language;
    Toolchain toolchain;
    std::string entry;
    Role role;
    std::vector<NamedFile> data;  // Every run finds these in its working folder.
  };
  Program(Sandbox& sandbox, Parts parts);

  [[nodiscard]] const Language& language() const { return parts_.language; }
  // The memory that its static data would take if all of it were touched.
  [[nodiscard]] Bytes static_memory() const { return static_memory_; }

  // A Box for one thread's use. A tool's has a working folder, which the judge can read.
  class Runner {
   public:
    Runner(Program& program, Bytes memory) : Runner(program, memory, Surroundings()) {}
    Runner(Program& program, Bytes memory, const Surroundings& around);
    Runner(Runner&&) = delete;
    ~Runner();

    [[nodiscard]] const fs::path& folder() const { return slot_->folder->path(); }
    [[nodiscard]] Box& box() const { return *slot_->box; }
    // A file that a tool has left in its folder.
    [[nodiscard]] std::optional<std::string> written(const fs::path& name) const;
    // `job`, whose command holds only the arguments, made ready for the box. `stated_memory` sizes a runtime's heap.
    [[nodiscard]] Job prepare(Job job, Bytes stated_memory) const;
    [[nodiscard]] Outcome run(const Job& job) const { return box().run(prepare(job, job.limits.memory)); }
    // What a job wrote, without the folders that it happened to lie and run in.
    [[nodiscard]] std::string tidy(std::string_view text) const;

   private:
    friend class Program;
    struct Slot {
      std::tuple<Bytes, Console, int, bool> kind;  // Its memory, console and processes, and whether it has moved in.
      std::optional<TempDir> folder;
      std::optional<Box> box;
    };
    Program& program_;
    std::unique_ptr<Slot> slot_;
    bool reusable_;
    bool has_moved_in_;
  };

  // Standard error without the folder that the program happens to lie in.
  [[nodiscard]] std::string tidy(std::string_view errors) const;

 private:
  [[nodiscard]] Author author() const { return parts_.role == Role::tool ? Author::setter : Author::student; }

  Sandbox& sandbox_;
  Parts parts_;
  Bytes static_memory_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Runner::Slot>> idle_;
};

// The memory that an ELF file asks for when it is loaded; 0 for anything else.
Bytes loaded_size(const fs::path& executable);

}  // namespace judge
