unit_tests:
  cpp: {framework: gtest, tests: [unit], submit: [shop.h], visible: [Cart.StartsEmpty, "InOrder.*", Priced.Totals, Typed.KeepsHalves]}
