#include <stdexcept>

inline int fare(int age) {
  if (age < 0) throw std::invalid_argument("age");
  if (age < 5) return 0;
  return age < 18 ? 5 : 10;
}
