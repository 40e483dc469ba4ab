import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.CoreMatchers.is;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.util.function.IntSupplier;
import org.junit.Before;
import org.junit.Ignore;
import org.junit.Test;

public class FareTest {
  private IntSupplier passenger;

  @Before
  public void board() {
    passenger = mock(IntSupplier.class);
  }

  @Test
  public void children() {
    when(passenger.getAsInt()).thenReturn(5);
    assertThat(Fare.of(passenger)).isEqualTo(5);
  }

  @Test(timeout = 5000)
  public void CANARY() {
    org.hamcrest.MatcherAssert.assertThat(Fare.of(() -> 271828), is(10));
  }

  @Test(expected = IllegalArgumentException.class)
  public void theUnborn() {
    Fare.of(() -> -1);
  }

  @Ignore
  @Test
  public void dogs() {}
}
