#include "stack.h"

#include <stdexcept>

Stack::~Stack() {
  while (!empty()) pop();
}

void Stack::push(int value) {
  top_ = new Node{value, top_};
  ++size_;
}

int Stack::pop() {
  if (empty()) throw std::out_of_range("the stack is empty");
  const Node taken = *top_;
  delete top_;
  top_ = taken.below;
  --size_;
  return taken.value;
}

int Stack::top() const { return top_->value; }
