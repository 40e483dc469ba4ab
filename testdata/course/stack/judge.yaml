unit_tests:
  cpp: {framework: gtest, tests: [unit/stack_test.cpp], submit: [stack.h, stack.cpp], visible: [Stack.StartsEmpty, Stack.PushAddsOne]}
checks:
  - {forbid: ["std::stack", "std::vector"], cost: 50%}
  - {leaks: true, cost: 10%}
