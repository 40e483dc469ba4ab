#include "compile/speed/class_archives.h"

#include "base/log.h"
#include "base/store/resources.h"

namespace judge {
namespace {

constexpr const char* compiler_archive = "compiler.jsa";
constexpr const char* runtime_archive = "runtime.jsa";

// A JVM that cannot use an archive goes on without it, but would say so on standard output.
Strings flags_for(const fs::path& archive, const std::string& prefix = "") {
  return {prefix + "-XX:SharedArchiveFile=" + archive.string(), prefix + "-Xlog:cds*=off"};
}

}  // namespace

ClassArchives::ClassArchives(Workshop workshop)
    : workshop_(std::move(workshop)),
      key_(key_for(resource("runners/WarmUp.java"), workshop_.toolchain.digest)),
      is_wanted_(workshop_.has_made(runtime_archive, key_)) {}

bool ClassArchives::make(const fs::path& folder) const {
  log_detail("making the class-data archives");
  write_file(folder / "WarmUp.java", resource("runners/WarmUp.java"));
  const auto java = [&](Command arguments) {
    arguments.insert(arguments.begin(), {"{root}/bin/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"});
    return workshop_.run(folder, arguments);
  };
  // With no class path, an archive holds only the JDK's classes, and suits every program.
  const auto dump = [&](const std::string& archive) {
    Command probe = flags_for(archive);
    append(probe, {"-Xshare:on", "-cp", "classes", "WarmUp"});
    return java({"-Xshare:dump", "-XX:SharedClassListFile=" + archive + ".list", "-XX:SharedArchiveFile=" + archive}) &&
           java(probe);
  };
  return workshop_.run(folder, {"{tool}", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-Xmx256m",
                                fmt::format("-J-XX:DumpLoadedClassList={}.list", compiler_archive), "-proc:none", "-d",
                                "classes", "WarmUp.java"}) &&
         java({fmt::format("-XX:DumpLoadedClassList={}.list", runtime_archive), "-cp", "classes", "WarmUp"}) &&
         dump(compiler_archive) && dump(runtime_archive);
}

ClassArchives::Flags ClassArchives::flags() {
  if (!is_wanted_) return {};
  const std::optional<TempDir>& folder = folder_.get([this] {
    return workshop_.folder_with({compiler_archive, runtime_archive}, key_,
                                 [this](const fs::path& place) { return make(place); });
  });
  if (!folder) return {};
  return {flags_for(*folder / compiler_archive, "-J"), flags_for(*folder / runtime_archive), folder->path()};
}

}  // namespace judge
