#pragma once

#include "base/text/strings.h"
#include "course/store/database.h"
#include "course/store/moment.h"

namespace judge {

// A voucher is a token that stands for a value for a short time. Only its hash is stored. Change them while writing.
enum class Voucher {
  registration,  // Lets a platform register. The value is its origin.
  course_code,   // Lets a platform's teacher tie their course to the value.
  launch,        // A teacher's launch, while they choose what to do with it.
  used_state,    // Of a login that has had its launch.
};

// Returns false if it is there already.
bool add_voucher(Database& database, Voucher kind, std::string_view token, std::string_view value,
                 std::chrono::seconds life);
// Nothing if it is unknown, ended or too old.
std::optional<std::string> voucher_value(Database& database, Voucher kind, std::string_view token);
Strings voucher_values(Database& database, Voucher kind);
void end_voucher(Database& database, std::string_view token);

}  // namespace judge
