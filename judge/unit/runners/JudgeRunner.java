import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The judge's runner for JUnit; unit/suite_run.h says what it reads and writes. A method's name is one test. */
public final class JudgeRunner implements TestExecutionListener {
  private static final int LONGEST_MESSAGE = 4000;

  private final PrintStream out = System.out;
  private final PrintStream errors = System.err;
  private final List<String> order;
  private final List<String> classes;
  private final Map<String, Integer> methodsLeft = new HashMap<>();
  private final Set<String> passed = new HashSet<>();
  private final Set<String> failed = new HashSet<>();
  private TestPlan plan;

  private JudgeRunner(List<String> order) {
    this.order = order;
    classes = valuesOf("load ");
  }

  public static void main(String[] arguments) throws Exception {
    JudgeRunner runner = new JudgeRunner(Arrays.asList(new String(System.in.readAllBytes(), "UTF-8").split("\n")));
    System.setOut(System.err);
    System.in.close();
    System.setIn(InputStream.nullInputStream());
    runner.run();
    Runtime.getRuntime().halt(0);
  }

  private List<String> valuesOf(String start) {
    List<String> values = new ArrayList<>();
    for (String line : order) {
      if (line.startsWith(start)) values.add(line.substring(start.length()));
    }
    return values;
  }

  private void report(String what, String text) {
    out.println(String.join(" ", order.get(0), what, text));
  }

  private static String plainName(String className) {
    return className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
  }

  private static String idOf(TestSource source) {
    if (!(source instanceof MethodSource method)) return "";
    return String.join(".", plainName(method.getClassName()), method.getMethodName());
  }

  /** An invocation of a parameterised or dynamic test goes by the outermost method above it. */
  private String idOf(TestIdentifier test) {
    String outer = idAbove(test);
    return outer.isEmpty() ? idOf(test.getSource().orElse(null)) : outer;
  }

  private String idAbove(TestIdentifier test) {
    TestIdentifier parent = plan.getParent(test).orElse(null);
    return parent == null ? "" : idOf(parent);
  }

  private boolean isMethod(TestIdentifier test) {
    return idAbove(test).isEmpty() && !idOf(test).isEmpty();
  }

  private static String keyOf(String id) {
    return id.concat("\t0");
  }

  /** JUnit finds a class that is marked as Nested by itself, but a static one only if it is named. */
  private static void select(Class<?> type, List<DiscoverySelector> selectors) {
    selectors.add(DiscoverySelectors.selectClass(type));
    for (Class<?> inner : type.getDeclaredClasses()) {
      if (Modifier.isStatic(inner.getModifiers())) select(inner, selectors);
    }
  }

  private void run() throws ClassNotFoundException {
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (String name : classes) select(Class.forName(name, false, JudgeRunner.class.getClassLoader()), selectors);
    List<String> keys = valuesOf("test ");
    PostDiscoveryFilter filter = test -> FilterResult.includedIf(
        keys.contains(keyOf(idOf(test.getSource().orElse(null)))) != order.get(1).equals("except"));
    Launcher launcher = LauncherFactory.create();
    plan = launcher.discover(LauncherDiscoveryRequestBuilder.request().selectors(selectors).filters(filter)
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false").build());
    for (TestIdentifier root : plan.getRoots()) list(root);
    report("loaded", "");
    launcher.execute(plan, this);
    report("done", "");
  }

  private void list(TestIdentifier test) {
    String id = idOf(test);
    if (isMethod(test)) {
      if (!methodsLeft.containsKey(id)) report("test", String.join("\t", keyOf(id), id));
      methodsLeft.put(id, methodsLeft.getOrDefault(id, 0) + 1);
    }
    for (TestIdentifier child : plan.getChildren(test)) list(child);
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (!isMethod(test)) return;
    errors.print(String.join(keyOf(idOf(test)), "\036", "\036"));
    errors.flush();
    report("start", keyOf(idOf(test)));
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    if (isMethod(test)) endMethod(idOf(test));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    String id = idOf(test);
    if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL && test.isTest()) passed.add(id);
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      Throwable error = result.getThrowable().orElse(new AssertionError());
      if (id.isEmpty()) {
        TestSource source = test.getSource().orElse(null);
        reportError("-around", source instanceof ClassSource type ? plainName(type.getClassName()) + "." : "", error);
      } else if (failed.add(id)) {
        reportError("", keyOf(id), error);
      }
    }
    if (isMethod(test)) endMethod(id);
  }

  private void endMethod(String id) {
    methodsLeft.put(id, methodsLeft.get(id) - 1);
    if (methodsLeft.get(id) == 0 && !failed.contains(id)) report(passed.contains(id) ? "passed" : "skipped", keyOf(id));
  }

  private void reportError(String kind, String subject, Throwable error) {
    boolean isFailure = error instanceof AssertionError;
    StringBuilder text = new StringBuilder();
    for (StackTraceElement frame : error.getStackTrace()) {
      if (!classes.contains(frame.getClassName().split("\\$")[0])) continue;
      text = new StringBuilder().append(frame.getFileName()).append(':').append(frame.getLineNumber()).append(": ");
    }
    text.append(isFailure && error.getMessage() != null ? error.getMessage() : error.toString());
    text.setLength(Math.min(text.length(), LONGEST_MESSAGE));
    if (!isFailure) printOwnFrames(error);
    report((isFailure ? "failed" : "crashed").concat(kind), String.join("\n", subject, text));
  }

  private void printOwnFrames(Throwable error) {
    errors.println("Exception in thread \"main\" " + error);
    Arrays.stream(error.getStackTrace())
        .takeWhile(frame -> !frame.getClassName().contains(".reflect."))
        .limit(12)
        .forEach(frame -> errors.println("\tat " + frame));
  }
}
