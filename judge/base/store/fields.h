#pragma once

#include <tuple>

// Inside a plain struct, lets a Hasher take all of it. A field that is left out of the list does not compile.
// clang-format off
#define JUDGE_FIELDS(...)                              \
  [[nodiscard]] auto fields() const {                  \
    _Pragma("GCC diagnostic push")                     \
    _Pragma("GCC diagnostic ignored \"-Wshadow\"")     \
    const auto& [__VA_ARGS__] = *this;                 \
    _Pragma("GCC diagnostic pop")                      \
    return std::tie(__VA_ARGS__);                      \
  }
// clang-format on
