#pragma once

#include <dlfcn.h>

#include "base/error.h"

namespace judge {

// A library that is loaded when it is first called. Linking the HTTP libraries, with those for TLS behind them, would
// slow the start of every command.
struct LateLibrary {
  const char* file;
  const char* package;

  [[nodiscard]] void* symbol(const char* name) const {
    void* const library = ::dlopen(file, RTLD_LAZY);
    void* const found = library == nullptr ? nullptr : ::dlsym(library, name);
    if (found == nullptr) throw Fault("cannot load {}; to install it: sudo apt install {}", file, package);
    return found;
  }
};

inline constexpr LateLibrary curl_library{"libcurl.so.4", "libcurl4"};
inline constexpr LateLibrary cjose_library{"libcjose.so.0", "libcjose0"};
inline constexpr LateLibrary microhttpd_library{"libmicrohttpd.so.12", "libmicrohttpd12"};

}  // namespace judge

// The function of that name, with the type that the library's header gives it.
#define JUDGE_LATE(library, name)                                                              \
  [] {                                                                                         \
    static const auto function = reinterpret_cast<decltype(&::name)>((library).symbol(#name)); \
    return function;                                                                           \
  }()
#define JUDGE_CURL(name) JUDGE_LATE(curl_library, curl_##name)
#define JUDGE_CJOSE(name) JUDGE_LATE(cjose_library, cjose_##name)
#define JUDGE_MHD(name) JUDGE_LATE(microhttpd_library, MHD_##name)
