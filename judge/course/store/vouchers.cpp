#include "course/store/vouchers.h"

#include "base/store/hash.h"

namespace judge {

bool add_voucher(Database& database, Voucher kind, std::string_view token, std::string_view value,
                 std::chrono::seconds life) {
  const std::chrono::seconds now = Moment::now().utc;
  database.run("DELETE FROM vouchers WHERE expires < ?", now.count());
  return database.number("INSERT OR IGNORE INTO vouchers VALUES (?, ?, ?, ?) RETURNING 1", digest_of(token), kind,
                         (now + life).count(), value) != 0;
}

std::optional<std::string> voucher_value(Database& database, Voucher kind, std::string_view token) {
  Query rows = database.query("SELECT value FROM vouchers WHERE hash = ? AND kind = ? AND expires >= ?",
                              digest_of(token), kind, Moment::now().utc.count());
  return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
}

Strings voucher_values(Database& database, Voucher kind) {
  Strings values;
  for (Query rows = database.query("SELECT value FROM vouchers WHERE kind = ? AND expires >= ?", kind,
                                   Moment::now().utc.count());
       rows.next();)
    values.push_back(rows.text(0));
  return values;
}

void end_voucher(Database& database, std::string_view token) {
  database.run("DELETE FROM vouchers WHERE hash = ?", digest_of(token));
}

}  // namespace judge
