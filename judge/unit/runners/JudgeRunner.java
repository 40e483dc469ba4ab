import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The judge's runner for JUnit 5; judging/unit_run.h says what it reads and writes. A method is one test. */
public final class JudgeRunner implements TestExecutionListener {
  private final BiConsumer<String, String> report;
  private final List<String> classes;
  private final Map<String, Boolean> hasPassed = new LinkedHashMap<>();
  private TestPlan plan;

  private JudgeRunner(String nonce, PrintStream out, List<String> classes) {
    this.report = (what, text) -> out.println(nonce + " " + what + " " + text);
    this.classes = classes;
  }

  public static void main(String[] arguments) throws Exception {
    List<String> order = new String(System.in.readAllBytes(), "UTF-8").lines().toList();
    JudgeRunner runner = new JudgeRunner(order.get(0), System.out, order.subList(3, order.size()));
    System.setOut(System.err);
    System.in.close();
    System.setIn(InputStream.nullInputStream());
    runner.run(order.get(1));
    Runtime.getRuntime().halt(0);
  }

  private static String idOf(TestSource source) {
    if (!(source instanceof MethodSource method)) return "";
    String name = method.getClassName();
    return name.substring(name.lastIndexOf('.') + 1).replace('$', '.') + "." + method.getMethodName();
  }

  /** An invocation of a parameterised or dynamic test goes by the outermost method above it. */
  private String idOf(TestIdentifier test) {
    String outer = plan.getParent(test).map(this::idOf).orElse("");
    return outer.isEmpty() ? idOf(test.getSource().orElse(null)) : outer;
  }

  private void run(String wanted) {
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (String name : classes) selectors.add(DiscoverySelectors.selectClass(name));
    PostDiscoveryFilter filter =
        test -> FilterResult.includedIf(wanted.isEmpty() || wanted.equals(idOf(test.getSource().orElse(null))));
    Launcher launcher = LauncherFactory.create();
    plan = launcher.discover(LauncherDiscoveryRequestBuilder.request().selectors(selectors).filters(filter).build());
    for (TestIdentifier root : plan.getRoots()) list(root);
    launcher.execute(plan, this);
    hasPassed.forEach((id, passed) -> report.accept(passed ? "passed" : "skipped", id));
    report.accept("done", "");
  }

  private void list(TestIdentifier test) {
    String id = idOf(test);
    if (!id.isEmpty() && hasPassed.put(id, false) == null) report.accept("test", id);
    for (TestIdentifier child : plan.getChildren(test)) list(child);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    String id = idOf(test);
    if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL && test.isTest()) hasPassed.replace(id, true);
    if (result.getStatus() != TestExecutionResult.Status.FAILED) return;
    hasPassed.remove(id);
    Throwable error = result.getThrowable().orElseGet(AssertionError::new);
    boolean isFailure = error instanceof AssertionError;
    String place = "";
    for (StackTraceElement frame : error.getStackTrace()) {
      if (classes.contains(frame.getClassName().split("\\$")[0])) {
        place = frame.getFileName() + ":" + frame.getLineNumber() + ": ";
      }
    }
    if (!isFailure) printOwnFrames(error);
    report.accept(isFailure ? "failed" : "crashed", id + "\n" + place + (isFailure ? error.getMessage() : error));
  }

  private static void printOwnFrames(Throwable error) {
    System.err.println("Exception in thread \"main\" " + error);
    Arrays.stream(error.getStackTrace())
        .takeWhile(frame -> !frame.getClassName().contains(".reflect."))
        .limit(12)
        .forEach(frame -> System.err.println("\tat " + frame));
  }
}
