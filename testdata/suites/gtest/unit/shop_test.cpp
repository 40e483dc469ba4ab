#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "shop.h"

TEST(Cart, StartsEmpty) { EXPECT_EQ(Cart<int>().total(), 0); }
TEST(Cart, Refuses) { EXPECT_THROW(Cart<int>().add(-1), std::invalid_argument); }
TEST(Cart, DISABLED_Later) { FAIL(); }
TEST(Cart, Skips) { GTEST_SKIP(); }

TEST(Cart, TakesAFile) {
  std::ifstream file("prices.txt");
  Cart<int> cart;
  for (int price; file >> price;) cart.add(price);
  EXPECT_EQ(cart.total(), 7);
}

class InOrder : public testing::Test {
 protected:
  static void SetUpTestSuite() { cart = new Cart<int>; }
  static void TearDownTestSuite() { delete cart; }
  static inline Cart<int>* cart;
};
TEST_F(InOrder, Adds) { cart->add(5); }
TEST_F(InOrder, Totals) { EXPECT_EQ(cart->total(), 5); }

class Priced : public testing::TestWithParam<int> {};
TEST_P(Priced, Totals) {
  Cart<int> cart;
  cart.add(GetParam());
  EXPECT_EQ(cart.total(), GetParam());
}
INSTANTIATE_TEST_SUITE_P(Small, Priced, testing::Values(0, 1));
INSTANTIATE_TEST_SUITE_P(Large, Priced, testing::Values(900), testing::PrintToStringParamName());

template <typename Price>
class Typed : public testing::Test {};
using Prices = testing::Types<int, double>;
TYPED_TEST_SUITE(Typed, Prices);
TYPED_TEST(Typed, KeepsHalves) {
  Cart<TypeParam> cart;
  cart.add(TypeParam(2.5));
  EXPECT_EQ(cart.total(), TypeParam(2.5));
}

struct MockBank : Bank {
  MOCK_METHOD(void, charge, (int), (override));
};
TEST(Paying, ChargesOnce) {
  MockBank bank;
  EXPECT_CALL(bank, charge(4));
  pay(bank, 4);
}

int main(int count, char** arguments) {
  testing::InitGoogleMock(&count, arguments);
  return RUN_ALL_TESTS();
}
