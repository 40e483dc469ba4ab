#include "stack.h"

#include <gtest/gtest.h>

#include <stdexcept>

// CANARY in a comment.
const int kCANARY = 271828;

static void fill(Stack& stack, int count) {
  for (int i = 1; i <= count; ++i) stack.push(i);
}

TEST(Stack, StartsEmpty) { EXPECT_TRUE(Stack().empty()); }

TEST(Stack, PushAddsOne) {
  Stack stack;
  fill(stack, 2);
  EXPECT_EQ(stack.size(), 2);
}

TEST(Stack, PopsCANARYInOrder) {
  Stack stack;
  fill(stack, 2);
  stack.push(kCANARY);
  EXPECT_EQ(stack.pop(), kCANARY) << "CANARY";
  EXPECT_EQ(stack.pop(), 2);
}

TEST(Stack, TopKeepsIt) {
  Stack stack;
  stack.push(kCANARY);
  EXPECT_EQ(stack.top(), kCANARY) << "CANARY";
  EXPECT_EQ(stack.size(), 1);
}

TEST(Stack, PopOfNothingThrows) { EXPECT_THROW(Stack().pop(), std::out_of_range); }

TEST(Stack, DISABLED_NotYet) { FAIL(); }
