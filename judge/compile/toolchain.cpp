#include "compile/toolchain.h"

#include <glob.h>

namespace judge {
namespace {

Strings matching_paths(const Strings& patterns, const Toolchain& toolchain) {
  std::string root;
  for (const char c : toolchain.root.string())
    root += contains("*?[\\", {&c, 1}) ? std::string{'\\', c} : std::string{c};
  Strings paths;
  for (const std::string& pattern : expand(patterns, {{"root", {root}}})) {
    glob_t found{};
    if (::glob(pattern.c_str(), 0, nullptr, &found) == 0)
      paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
  }
  return paths;
}

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(system_folders(), [&](const fs::path& folder) { return is_within(path, folder); });
}

// What is on the PATH may be a shim (pyenv, rustup, ccache) that picks the real tool from the user's files.
fs::path real_tool(const fs::path& found, const Language& language) {
  fs::path real = fs::canonical(found);
  if (real.filename() == "ccache") return {};
  if (language.locate.empty() || (is_system_path(real) && real.filename() != "rustup")) return real;
  const CommandOutput said = run_trusted(expand(language.locate, {{"tool", {found}}}));
  fs::path located = trim(said.out);
  if (fs::is_directory(located)) located /= fs::path("bin") / found.filename();
  return said.exit_code == 0 && fs::is_regular_file(located) ? fs::canonical(located) : fs::path();
}

Strings files_it_depends_on(const Language& language, const Toolchain& toolchain) {
  Strings files{toolchain.tool};
  Strings paths = matching_paths(language.depends, toolchain);
  append(paths, matching_paths(language.needs, toolchain));
  std::erase_if(paths,
                [](const std::string& path) { return path.starts_with("/etc/") || path.starts_with("/usr/share/"); });
  for (const std::string& path : paths) {
    std::error_code not_a_folder;
    for (const auto& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied, not_a_folder)) {
      if (entry.is_regular_file()) files.push_back(entry.path());
    }
    if (not_a_folder == std::errc::not_a_directory) files.push_back(path);
  }
  std::ranges::sort(files);
  return files;
}

// Never the whole root, which for ~/bin/tool would be the user's home.
void show_installation(const fs::path& tool, Toolchain& toolchain) {
  if (is_system_path(tool)) return;
  toolchain.readable.push_back(tool);
  if (tool.parent_path().filename() != "bin") return;
  for (const char* part : {"bin", "lib", "lib64", "libexec", "include", "conf"})
    toolchain.readable.push_back(tool.parent_path().parent_path() / part);
}

// Python finds its virtual environment from the link that it is started by. Returns false if that is out of reach.
bool enter_environment(const fs::path& found, const Sandbox& sandbox, Toolchain& toolchain) {
  const fs::path folder = fs::canonical(found.parent_path());
  const fs::path settings = folder.parent_path() / "pyvenv.cfg";
  if (!fs::exists(settings)) return true;
  toolchain.tool = folder / found.filename();
  append(toolchain.readable, {settings, folder, folder.parent_path() / "lib", folder.parent_path() / "lib64"});
  return sandbox.can_show(folder);
}

// The folders of installed packages have their versions in their names, and a RECORD has their files' hashes.
Digest python_packages(const Toolchain& toolchain, Cache& cache) {
  const Toolchain environment{.root = toolchain.tool.parent_path().parent_path()};
  Strings names;
  Strings files;
  for (const Toolchain* installation : {&environment, &toolchain}) {
    for (const std::string folder : {"{root}/lib/p*/*-packages/", "{root}/local/lib/p*/*-packages/"}) {
      for (const fs::path entry : matching_paths({folder + "*"}, *installation)) names.push_back(entry.filename());
      append(files, matching_paths({folder + "*.py", folder + "*-info/RECORD"}, *installation));
    }
  }
  std::erase(names, "__pycache__");
  std::erase_if(files, [](const std::string& file) { return !fs::is_regular_file(file); });
  return key_for(names, cache.files_digest(files));
}

}  // namespace

Toolchain find_toolchain(const Language& language, const Sandbox& sandbox, Cache& cache) {
  std::string obstacle;
  for (const fs::path& found : find_on_path(language.tool)) {
    Toolchain toolchain{.tool = real_tool(found, language), .readable = system_folders()};
    if (toolchain.tool.empty()) continue;
    const bool is_python = language.entry == EntryRule::python;
    const fs::path real = toolchain.tool;
    toolchain.root = real.parent_path().parent_path();
    show_installation(real, toolchain);
    const bool is_in_reach = (!is_python || enter_environment(found, sandbox, toolchain)) && sandbox.can_show(real);
    if (!language.usable.empty() && run_trusted(expand(language.usable, toolchain.placeholders())).exit_code != 0)
      continue;
    if (!is_in_reach) {
      obstacle = fmt::format(" where an unprivileged user can reach it ({} is private)", toolchain.tool.string());
      continue;
    }
    for (const std::string& path : matching_paths(language.needs, toolchain)) toolchain.readable.emplace_back(path);
    toolchain.digest = cache.files_digest(files_it_depends_on(language, toolchain));
    if (!is_python) return toolchain;
    // pandas and matplotlib read these.
    append(toolchain.readable, {"/usr/share/zoneinfo", "/usr/share/matplotlib", "/etc/matplotlibrc"});
    toolchain.digest = key_for(toolchain.digest, python_packages(toolchain, cache));
    return toolchain;
  }
  throw Fault("{} needs {}, which is not installed{}{}", language.name, language.tool, obstacle,
              language.install.empty() ? "" : "; to install it: " + language.install);
}

}  // namespace judge
