import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccountTest {
  private static final String OWNER = "CANARY";
  private Account account;

  @BeforeEach
  void open() {
    account = new Account("sample");
  }

  @Test
  void takesDeposits() {
    account.deposit(5);
    assertEquals(5, account.balance());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10})
  void paysOut(int amount) {
    account.deposit(10);
    account.withdraw(amount);
    assertEquals(10 - amount, account.balance(), "CANARY");
  }

  @Nested
  class WhenEmpty {
    @Test
    void paysNothing() {
      assertThrows(IllegalStateException.class, () -> account.withdraw(1));
    }
  }

  @Test
  void knowsItsOwner() {
    assertTrue(new Account(OWNER).isOwnedBy(new String(OWNER)));
  }

  @Disabled
  @Test
  void notYet() {
    fail();
  }
}
