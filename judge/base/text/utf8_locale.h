#pragma once

#include <clocale>

namespace judge {

// Makes the C library's wide-character functions speak UTF-8 on this thread, whatever the user's locale.
class Utf8Locale {
 public:
  Utf8Locale() {
    static locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = ::uselocale(utf8);
  }
  Utf8Locale(Utf8Locale&&) = delete;
  ~Utf8Locale() { ::uselocale(previous_); }

 private:
  locale_t previous_;
};

}  // namespace judge
