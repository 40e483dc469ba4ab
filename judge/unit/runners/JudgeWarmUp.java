import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

// Uses what tests commonly do, so that those classes of JUnit go into a class-data archive.
class WarmUp {
  public static void main(String[] arguments) {
    PostDiscoveryFilter filter = test -> FilterResult.includedIf(true);
    Launcher launcher = LauncherFactory.create();
    TestPlan plan = launcher.discover(LauncherDiscoveryRequestBuilder.request()
        .selectors(DiscoverySelectors.selectClass(WarmUp.class)).filters(filter).build());
    launcher.execute(plan, new TestExecutionListener() {});
  }

  @BeforeAll
  static void first() {}

  @BeforeEach
  @AfterEach
  void around() {}

  @Test
  @DisplayName("a name")
  void passes() {
    assertAll(() -> assertTrue(true), () -> assertFalse(false), () -> assertNotNull(""), () -> assertEquals("", ""));
    assertArrayEquals(new int[1], new int[1]);
    assertThrows(ArithmeticException.class, () -> Math.floorDiv(1, 0));
  }

  @ParameterizedTest
  @ValueSource(ints = 1)
  @CsvSource("2")
  void fails(int number) {
    assertEquals(0, number, "number " + number);
  }

  @Nested
  class Inner {
    @Test
    void scans() {
      new java.util.Scanner(String.format("%d", 1)).nextInt();
    }
  }
}
