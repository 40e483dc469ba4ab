#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include "fare.h"

TEST_SUITE("fares") {
  TEST_CASE("children pay half") {
    SUBCASE("from five") { REQUIRE(fare(5) == 5); }
    SUBCASE("to seventeen") { REQUIRE(fare(17) == 5); }
  }

  TEST_CASE("CANARY") { CHECK(fare(271828) == 10); }
}

TEST_CASE("an age is 0.0 or more") { CHECK_THROWS_AS(fare(-1), std::invalid_argument); }
TEST_CASE("dogs" * doctest::skip()) { FAIL("never"); }
