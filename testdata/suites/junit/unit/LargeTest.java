class LargeTest extends TotalsBase {
  @Override
  int price() {
    return 900;
  }
}
