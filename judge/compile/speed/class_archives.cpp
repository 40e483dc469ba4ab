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

ClassArchives::ClassArchives(ToolchainRunner toolchain_runner, JavaLibrary library)
    : toolchain_runner_(std::move(toolchain_runner)),
      library_(library.class_path.empty() ? JavaLibrary{"", resource("runners/WarmUp.java")} : std::move(library)),
      key_(key_for(library_.warm_up, library_.class_path, toolchain_runner_.toolchain.digest)),
      is_wanted_(toolchain_runner_.has_made(runtime_archive, key_)) {}

bool ClassArchives::make(const fs::path& folder) const {
  log_detail("making the class-data archives");
  write_file(folder / "WarmUp.java", library_.warm_up);
  const std::string class_path = library_.class_path.empty() ? "classes" : library_.class_path + ":classes";
  const auto java = [&](Command arguments) {
    arguments.insert(arguments.begin(), {"{root}/bin/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"});
    return toolchain_runner_.run(folder, arguments);
  };
  // An archive suits every program whose class path starts with the one that it was made with.
  const auto dump = [&](const std::string& archive, const std::string& jars) {
    Command make{"-Xshare:dump", "-XX:SharedClassListFile=" + archive + ".list", "-XX:SharedArchiveFile=" + archive};
    if (!jars.empty()) append(make, {"-cp", jars});
    Command probe = flags_for(archive);
    append(probe, {"-Xshare:on", "-cp", class_path, "WarmUp"});
    return java(make) && java(probe);
  };
  return toolchain_runner_.run(
             folder, {"{tool}", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-Xmx256m",
                      fmt::format("-J-XX:DumpLoadedClassList={}.list", compiler_archive), "-proc:none", "-cp",
                      class_path, "-d", "classes", "WarmUp.java"}) &&
         java({fmt::format("-XX:DumpLoadedClassList={}.list", runtime_archive), "-cp", class_path, "WarmUp"}) &&
         dump(compiler_archive, "") && dump(runtime_archive, library_.class_path);
}

ClassArchives::Flags ClassArchives::flags() {
  if (!is_wanted_) return {};
  const std::optional<TempDir>& folder = folder_.get([this] {
    return toolchain_runner_.folder_with({compiler_archive, runtime_archive}, key_,
                                         [this](const fs::path& place) { return make(place); });
  });
  if (!folder) return {};
  Strings of_compiler = flags_for(*folder / compiler_archive, "-J");
  of_compiler.emplace_back("-XDstringConcat=inline");  // Else the JVM makes code for each "a" + b, at every run.
  return {of_compiler, flags_for(*folder / runtime_archive), folder->path()};
}

}  // namespace judge
