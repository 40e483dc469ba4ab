#pragma once

class Stack {
 public:
  ~Stack();
  void push(int value);
  int pop();
  int top() const;
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  struct Node {
    int value;
    Node* below;
  };
  Node* top_ = nullptr;
  int size_ = 0;
};
