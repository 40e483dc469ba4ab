#define CATCH_CONFIG_MAIN
#if __has_include(<catch2/catch.hpp>)
#include <catch2/catch.hpp>
#else
#include <catch2/catch_test_macros.hpp>
#endif

#include "fare.h"

TEST_CASE("children pay half", "[young]") {
  SECTION("from five") { REQUIRE(fare(5) == 5); }
  SECTION("to seventeen") { REQUIRE(fare(17) == 5); }
}

TEST_CASE("CANARY") { CHECK(fare(271828) == 10); }
TEST_CASE("an age is 0.0 or more") { REQUIRE_THROWS_AS(fare(-1), std::invalid_argument); }
TEST_CASE("dogs", "[.]") { FAIL(); }
