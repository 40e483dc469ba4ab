import static org.junit.jupiter.api.Assertions.*;

import java.nio.file.*;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CartTest {
  @Test
  void refuses() {
    assertThrows(IllegalArgumentException.class, () -> new Cart().add(-1));
  }

  @Test
  void plainAssert() {
    assert new Cart().add(2).total() == 2;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 0, 1})
  void takes(int price) {
    assertEquals(price, new Cart().add(price).total());
  }

  @TestFactory
  Stream<DynamicTest> grows() {
    return Stream.of(1, 2).map(n -> DynamicTest.dynamicTest("" + n, () -> assertEquals(n, new Cart().add(n).total())));
  }

  @Test
  void takesAFile(@TempDir Path folder) throws Exception {
    Files.write(folder.resolve("copy.txt"), Files.readAllBytes(Path.of("prices.txt")));
    Cart cart = new Cart();
    for (String line : Files.readAllLines(folder.resolve("copy.txt"))) cart.add(Integer.parseInt(line));
    assertEquals(7, cart.total());
  }

  @Test
  void isNotEmpty() throws Exception {
    assertTrue(Files.readString(Path.of("Cart.java")).contains("class Cart"));
  }

  @Disabled
  @Test
  void later() {
    fail();
  }

  @Test
  void assumes() {
    Assumptions.assumeTrue(false);
  }

  @Nested
  class Filled {
    @Test
    void totals() {
      assertEquals(5, new Cart().add(2).add(3).total());
    }
  }

  @TestMethodOrder(MethodOrderer.MethodName.class)
  static class InOrderTest {
    static Cart cart;

    @BeforeAll
    static void fill() {
      cart = new Cart().add(0);
    }

    @Test
    void first() {
      cart.add(4);
    }

    @Test
    void second() {
      assertEquals(2, cart.size());
    }
  }
}
