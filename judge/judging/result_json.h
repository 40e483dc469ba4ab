#pragma once

#include <nlohmann/json.hpp>

#include "judging/result.h"

// Absent values are null.
template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(ordered_json& json, const std::optional<Value>& value) {
    json = value ? ordered_json(*value) : ordered_json();
  }
  static void from_json(const ordered_json& json, std::optional<Value>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<Value>());
  }
};

namespace judge {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8 become U+FFFD.
inline std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

// The keys are public: docs/reference.md lists them, and stored results must stay readable.
void to_json(Json& json, const TestResult& test);
void from_json(const Json& json, TestResult& test);
void to_json(Json& json, const FailingInput& failing);
void from_json(const Json& json, FailingInput& failing);
void to_json(Json& json, const Hint& hint);
void from_json(const Json& json, Hint& hint);
void to_json(Json& json, const Result& result);
void from_json(const Json& json, Result& result);

}  // namespace judge
