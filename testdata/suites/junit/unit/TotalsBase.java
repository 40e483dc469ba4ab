import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

abstract class TotalsBase {
  abstract int price();

  @Test
  void totals() {
    assertEquals(price(), new Cart().add(price()).total());
  }

  @Test
  void counts() {
    assertEquals(1, new Cart().add(price()).size(), "CANARY");
  }
}
