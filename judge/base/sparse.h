#pragma once

#include <memory>
#include <utility>

namespace judge {

// A value that is nearly always its type's default, and then takes the room of a pointer. Copies share it.
template <typename Value>
class Sparse {
 public:
  Sparse() = default;
  Sparse(Value value) : value_(value == Value() ? nullptr : std::make_shared<const Value>(std::move(value))) {}

  const Value& operator*() const {
    static const Value usual;
    return value_ ? *value_ : usual;
  }
  const Value* operator->() const { return &**this; }

 private:
  std::shared_ptr<const Value> value_;
};

}  // namespace judge
